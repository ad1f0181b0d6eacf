import type { Readable } from 'node:stream'
import type { Ledger } from '../cleanup/ledger.ts'
import type { Command, Spawned, Stream } from '../process/spawn.ts'
import type { OpenPty } from './pty.ts'

/** All that differs between operating systems. Code outside this folder never asks which system it runs on. */
export interface Platform {
  /** The system's name in Go, such as `windows` or `darwin`, as conditions spell it. */
  readonly name: string
  readonly isUnix: boolean

  // Files

  /** `/dev/null`, or what stands for it. */
  readonly nullDevice: string
  /** Whether named pipes can be made with `mkfifo`, and reliably report their end. */
  readonly hasFifos: boolean
  /** How long to try again when a file cannot be removed or replaced, in milliseconds, and what it means if that fails. */
  readonly busyFiles: { wait: number; reason: string }
  /** Whether this user may make symbolic links. */
  canSymlink(): boolean
  symlink(target: string, link: string): void
  /** Writes `name` for each mention of `file` in a text, and what follows it with slashes. */
  replacePath(text: string, file: string, name: string): string
  /** The real path of the folder that scratch directories go in. */
  temporaryFolder(): string
  /** An address for `net.Server.listen` that belongs to `directory`. */
  socketAddress(directory: string, name: string): string

  // Variables

  /** Two names are the same variable if their keys are equal. */
  variableKey(name: string): string
  /** The variables that this system's programs read in place of `name`. A script that sets it sets them too. */
  synonymsOf(name: string): string[]
  /** What programs need besides `PATH`, `HOME` and `TMPDIR`, when their home is `home`. */
  systemVariables(home: string): Record<string, string>

  // Programs

  /** What ends the name of a compiled program. */
  readonly executableSuffix: string
  /** The name that starts the program in a file of this name. */
  programName(file: string): string
  /** Whether a program's name is a path, so that `PATH` plays no part. */
  isPath(name: string): boolean
  /** The first program called `name` on `searchPath`. A path is taken from `cwd` instead. */
  findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined
  /** Why `file` cannot be started, as far as that shows beforehand. `searchPath` is the `PATH` that it would get. */
  whyUnstartable(file: string, searchPath?: string): string | undefined
  /** The program and arguments that run a command line in the system's shell. */
  shellCommand(line: string): string[]
  /** Makes `name` a program in `directory`, which shells and other programs find once that is on their `PATH`. */
  writeLauncher(directory: string, name: string, launch: Launch): void

  // Processes

  /** The signal that asks a program to end, or else the one that ends it. */
  readonly interrupt: NodeJS.Signals
  /** Starts a process that cannot reach the user's terminal. It may throw. Call it only through `Tracker.start`. */
  spawn(command: Command, stdio: Stream[]): Spawned
  /** Returns whether the process was there. It throws for a signal that the system lacks. */
  signal(pid: number, name: NodeJS.Signals): boolean
  /** Sees to it that the programs of this process, and `directory`, go when it does, however it ends. */
  supervise(directory: string, ledger: Ledger): Supervisor
  /** Loads what it takes to start programs on pseudo-terminals. */
  loadPty(): Promise<OpenPty>
  /** The live processes, for judging the load. The list may be a moment old. */
  listProcesses(): ProcessSummary[]
}

/** How to start a program: the caller's own arguments follow `args`, and `env` goes on top of its variables. */
export interface Launch {
  file: string
  args: string[]
  env: Record<string, string>
}

export interface Supervisor {
  /** Begins to track the processes of the case whose scratch directory this is. */
  track(directory: string): Tracker
}

/** The processes of one case. */
export interface Tracker {
  /** The ids of the programs that it started, while they or their process groups may be alive. */
  readonly pids: ReadonlySet<number>
  /** It is undefined where Node's own pipes will do. */
  readonly pipes: Pipes | undefined
  /** Calls `start`, and tracks the process that it started and all that comes of that. */
  start<T extends Tracked>(start: () => T): T
  /** Kills them all, however they have hidden themselves, and waits until they are gone. */
  killAll(): Promise<void>
  close(): void
}

export interface Tracked {
  pid: number | undefined
  exited: Promise<unknown>
}

/** The caller closes each `childFd` once the child has started. */
export interface Pipes {
  /** A pipe that the child writes to. */
  output(): { childFd: number; stream: OutputStream }
  /** A pipe that gives the child `data` and then ends. Call `release` once the child is gone. */
  input(data: Uint8Array | Readable): { childFd: number; release: () => void }
}

/** Our end of what a program writes to: a stream of Node's, or one that is read on demand. */
export interface OutputStream {
  on(event: 'data', listener: (chunk: Buffer) => void): unknown
  on(event: 'close' | 'error', listener: () => void): unknown
  catchUp?: () => void
  destroy: () => void
}

export interface ProcessSummary {
  pid: number
  parent: number
  /** Its session, or failing that its process group. Either starts as the id of the program that it came from. */
  session: number
  /** It has a processor, or is waiting for one. */
  isRunning: boolean
}
