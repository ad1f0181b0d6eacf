import { type ChildProcess, spawn, spawnSync } from 'node:child_process'

// The only module that starts processes.

export interface Command {
  /** A path, absolute or relative to `cwd`. */
  file: string
  args: string[]
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string | undefined>
}

/** How a process ended. Exactly one field is set. */
export interface Ending {
  code?: number
  signal?: NodeJS.Signals
  /** Why it never started. */
  startError?: string
}

type Stream = number | 'pipe' | 'ignore' | 'inherit'

/**
 * Starts a process as the leader of a new session, so that all it starts can be signalled as one group and
 * nothing in it can reach the user's terminal. It throws for some failures, such as a NUL in an argument.
 *
 * Not through execa: a scope has its own limits, output and clean-up, and setting up execa's only to switch them off
 * takes an eighth of a worker's time.
 */
export function spawnDetached(command: Command, stdio: Stream[]): { child: ChildProcess; ended: Promise<Ending> } {
  // Node copies NODE_V8_COVERAGE into an environment that does not mention it.
  const env = { NODE_V8_COVERAGE: undefined, ...command.env }
  const child = spawn(command.file, command.args, { cwd: command.cwd, env, stdio, detached: true })
  const ended = new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve({ startError: reasonOf(error) }))
    child.on('exit', (code, signal) => resolve(signal ? { signal } : { code: code ?? 0 }))
  })
  return { child, ended }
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
    cwd,
    // Tests may have narrowed PATH to their own stand-ins.
    env: { ...process.env, PATH: `${process.env.PATH}:/usr/bin:/bin` },
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 30_000,
  })
  return status === 0 && !error ? stdout : undefined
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
