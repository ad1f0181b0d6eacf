import {
  type ChildProcess,
  execFile,
  type ExecFileOptionsWithStringEncoding,
  spawn,
  spawnSync,
} from 'node:child_process'
import type net from 'node:net'
import path from 'node:path'

// The only module that uses Node's `child_process`.

export interface Command {
  /** A path, absolute or relative to `cwd`. */
  file: string
  args: string[]
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string | undefined>
  /** A debugger may attach to it, whose messages are not its output. */
  isDebugged?: boolean
  /** Where it writes its counts, if it is a Node program of `bin` and coverage is being collected. */
  countsInto?: string
}

/** How a process ended. Exactly one field is set. */
export interface Ending {
  code?: number
  signal?: NodeJS.Signals
  /** Why it never started. */
  startError?: string
}

export type Stream = number | 'pipe' | 'ignore' | 'inherit'

export interface Spawned {
  child: Pick<ChildProcess, 'pid' | 'stdin' | 'stdout' | 'stderr' | 'on'>
  ended: Promise<Ending>
}

/**
 * Starts a process as the leader of a new session, so that all it starts can be signalled as one group and
 * nothing in it can reach the user's terminal. It throws for some failures, such as a NUL in an argument.
 *
 * It does not use execa. A scope has its own limits, output and clean-up, and setting up execa's only to switch them
 * off would slow down every start.
 */
export function spawnDetached(command: Command, stdio: Stream[]): Spawned & { child: ChildProcess } {
  // Node copies NODE_V8_COVERAGE into an environment that does not mention it.
  const env = { NODE_V8_COVERAGE: undefined, ...command.env }
  const child = spawn(command.file, command.args, { cwd: command.cwd, env, stdio, detached: true, windowsHide: true })
  return { child, ended: endingOf(child) }
}

export function endingOf(child: Spawned['child']): Promise<Ending> {
  return new Promise((resolve) => {
    child.on('error', (error) => resolve({ startError: reasonOf(error) }))
    child.on('exit', (code, signal) => resolve(signal ? { signal } : { code: code ?? 0 }))
  })
}

/** Starts a process whose descriptor 3 ends when this one does. Standard input would not do: Node closes it at the exit. */
export function startGuardian(command: Command): void {
  const { child } = spawnDetached(command, ['ignore', 'ignore', 'ignore', 'pipe'])
  child.unref()
  ;(child.stdio[3] as net.Socket | undefined)?.on('error', () => {}).unref()
}

/** The id that the system gives to a process that starts now. */
export function nextProcessId(): number | undefined {
  return spawn('/usr/bin/true', { stdio: 'ignore', env: {} }).on('error', () => {}).pid
}

/** Words an error from starting a process. */
export function reasonOf({ code, message = 'unknown error' }: { code?: string; message?: string }): string {
  if (code === 'ENOENT') return 'the program, the interpreter on its #! line or the current directory does not exist'
  return code === 'E2BIG' ? 'its arguments or variables are too long' : message
}

/**
 * Runs a quick tool of the system, such as `git` or `mkfifo`, and returns its output, or nothing if it failed. Every run
 * needs one before its first script, so this does not wait for execa to load.
 */
export function askTool(name: string, args: string[], cwd?: string): string | undefined {
  const { status, error, stdout } = spawnSync(name, args, {
    ...toolOptions(),
    cwd,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  return status === 0 && !error ? stdout.toString() : undefined
}

/** What a tool of the system printed, whatever its status. It is empty if the tool may not run. */
export function toolOutput(name: string, args: string[]): Promise<string> {
  return new Promise<string>((resolve) => execFile(name, args, toolOptions(), (_, stdout) => resolve(stdout))).catch(
    () => '',
  )
}

function toolOptions(): ExecFileOptionsWithStringEncoding {
  // Tests may have narrowed PATH to programs of their own.
  const PATH = [process.env.PATH, '/usr/bin', '/bin', '/usr/sbin'].join(path.delimiter)
  return { env: { ...process.env, PATH }, encoding: 'utf8', maxBuffer: Infinity, timeout: 30_000, windowsHide: true }
}

/** Hands the user's terminal to a program until it ends. What it writes to standard error is also returned. */
export async function runAttached({ file, args, cwd, env }: Command): Promise<Ending & { stderr: string }> {
  const { execa } = await import('execa')
  const streams = { stdin: 'inherit', stdout: 'inherit', stderr: ['inherit', 'pipe'] } as const
  const result = await execa(file, args, { cwd, env, extendEnv: false, ...streams, reject: false })
  const { signal, exitCode: code, stderr } = result
  if (signal) return { signal, stderr }
  return code === undefined
    ? { startError: reasonOf({ code: result.code, message: result.originalMessage }), stderr }
    : { code, stderr }
}

/** Whether the process (or, for a negative id, the group) was there to be signalled. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal)
  } catch {
    return false
  }
}
