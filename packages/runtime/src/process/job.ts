import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { codeOf, ScriptError } from '../errors.ts'
import { SIZE_LIMIT_TEXT, statOf } from '../files.ts'
import { type OutputStream, type Pipes, platform } from '../platform/index.ts'
import { settlesWithin } from '../time/deadline.ts'
import { streamWithoutDebuggerMessages } from './debugger-messages.ts'
import { whyUnstartable } from './lookup.ts'
import { Output } from './output.ts'
import { type Command, type Ending, reasonOf } from './spawn.ts'

/** How to learn the order of a program's output: by reading both streams as it comes, or by making them one pipe. */
export type OutputOrder = 'arrival' | 'one-pipe'

export interface JobOptions {
  /** Without it, a brief program's streams are each read once, at its exit. One pipe counts as standard output. */
  order?: OutputOrder | undefined
  /** Standard input, through a pipe. A stream keeps it open until that ends. Without it, `/dev/null`. */
  input?: Uint8Array | Readable
  /** Starts the process in some other way than with pipes, such as on a terminal. It must lead a session of its own. */
  launch?: (command: Command) => Started
  /** How long to go on reading after the exit while a descendant holds the output open. */
  linger?: number
  /** Do not keep standard output. */
  discardStdout?: boolean
}

interface JobOwner {
  /** None where Node's own pipes will do. */
  pipes: Pipes | undefined
  directory: string
  /** Called when the case cannot go on, whatever it expected of the program. */
  abort: (error: ScriptError) => void
}

export interface Started {
  pid?: number
  ended: Promise<Ending>
  stdout?: OutputStream
  stderr?: OutputStream
  release?: () => void
}

const LINGER_MS = 2000

/** A process with its output. Scopes make them, and see to it that they end. */
export class Job {
  /** Also the id of its process group. None if it could not start. */
  readonly pid: number | undefined
  readonly stdout: Output
  readonly stderr: Output
  /** Settles when the process itself has ended. Never rejects. */
  readonly exited: Promise<Ending>
  /** Settles when its output is complete too. Never rejects. */
  readonly done: Promise<Ending>
  /** Set once the process has ended. */
  ending: Ending | undefined
  /** Whether a descendant still held the output when we stopped reading. */
  outputAbandoned = false
  /** The runs of bytes that came from one stream or the other, in order. */
  readonly #arrivals: { stream: 'stdout' | 'stderr'; length: number }[] = []
  readonly #coverage: string | undefined

  constructor(command: Command, options: JobOptions, owner: JobOwner) {
    const startError = whyUnstartable(command.file, command.env.PATH)
    const started: Started = startError ? { ended: Promise.resolve({ startError }) } : start(command, options, owner)
    for (const stream of command.isDebugged ? (['stdout', 'stderr'] as const) : [])
      started[stream] &&= streamWithoutDebuggerMessages(started[stream])
    this.pid = started.pid
    this.#coverage = command.countsInto
    const overflow = (stream: string): void =>
      owner.abort(new ScriptError('broken', `a program wrote more than the limit of ${SIZE_LIMIT_TEXT} to ${stream}`))
    this.stdout = new Output(started.stdout, () => overflow('stdout'), owner.directory)
    this.stderr = new Output(started.stderr, () => overflow('stderr'), owner.directory)
    for (const stream of options.order ? (['stdout', 'stderr'] as const) : []) {
      started[stream]?.on('data', ({ length }) => {
        const last = this.#arrivals.at(-1)
        if (last?.stream === stream) last.length += length
        else this.#arrivals.push({ stream, length })
      })
      started[stream]?.catchUp?.()
    }
    this.exited = started.ended.then((ending) => (this.ending = ending))
    this.done = this.exited.then(async (ending) => {
      // Node keeps handling exits while more arrive. If each exit started the next program at once, no timer would fire.
      await setImmediate()
      const open = [this.stdout, this.stderr].flatMap((output) => (output.isClosed ? [] : output.closed))
      if (open.length > 0) this.outputAbandoned = !(await settlesWithin(options.linger ?? LINGER_MS, Promise.all(open)))
      this.stopReading()
      started.release?.()
      return ending
    })
  }

  /** Both streams so far, in the order of arrival as far as that is known. */
  output(): Buffer {
    const rest = { stdout: this.stdout.bytes(), stderr: this.stderr.bytes() }
    const parts = this.#arrivals.map(({ stream, length }) => {
      const part = rest[stream].subarray(0, length)
      rest[stream] = rest[stream].subarray(length)
      return part
    })
    return Buffer.concat([...parts, rest.stdout, rest.stderr])
  }

  /** Signals the process alone. Returns whether it was still running. */
  signal(name: NodeJS.Signals): boolean {
    return this.pid !== undefined && !this.ending && platform.signal(this.pid, name)
  }

  /**
   * Like `signal`, for when the way that it ends can no longer decide the case. A program under coverage is asked to send
   * the signal to itself, since only then does Node write its counts. It does so when it next waits.
   */
  dismiss(name: NodeJS.Signals): boolean {
    if (!this.#coverage || name === 'SIGKILL' || !statOf(this.#coverage)) return this.signal(name)
    fs.writeFileSync(path.join(this.#coverage, `${this.pid}.signal`), name)
    return this.signal('SIGURG')
  }

  stopReading(): void {
    this.stdout.stop()
    this.stderr.stop()
  }
}

/** What the system has run out of, by the code of its error. */
const SHORTAGES: Record<string, string> = {
  EMFILE: 'open files (see "ulimit -n")',
  ENFILE: 'open files',
  EAGAIN: 'processes (see "ulimit -u")',
  ENOMEM: 'memory',
}

function start(command: Command, options: JobOptions, { pipes, abort }: JobOwner): Started {
  const { input, discardStdout, launch } = options
  // Running out of a resource says nothing about the program, so neither `!` nor XFAIL may pass because of it.
  const abortOnShortage = (error: unknown): void => {
    const shortage = SHORTAGES[codeOf(error) ?? '']
    if (shortage)
      abort(new ScriptError('broken', `a program could not start, since the system allows no more ${shortage}`))
  }
  let stdin: ReturnType<Pipes['input']> | undefined
  let stdout: ReturnType<Pipes['output']> | undefined
  let stderr: typeof stdout
  const streams = (): Partial<Started> => ({ stdout: stdout?.stream, stderr: stderr?.stream, release: stdin?.release })
  let hasPipes = false
  try {
    if (launch) return launch(command)
    stdin = input && pipes?.input(input)
    stdout = discardStdout ? undefined : pipes?.output()
    const shared = options.order === 'one-pipe' ? stdout : undefined
    stderr = shared ? undefined : pipes?.output()
    hasPipes = true
    const { child, ended } = platform.spawn(command, [
      input ? (stdin?.childFd ?? 'pipe') : 'ignore',
      discardStdout ? 'ignore' : (stdout?.childFd ?? 'pipe'),
      (shared ?? stderr)?.childFd ?? 'pipe',
    ])
    child.on('error', abortOnShortage)
    if (pipes || child.pid === undefined) return { pid: child.pid, ended, ...streams() }
    const sink = child.stdin?.on('error', () => {})
    if (sink && input instanceof Readable) input.pipe(sink)
    else sink?.end(input)
    return { pid: child.pid, ended, stdout: child.stdout ?? undefined, stderr: child.stderr ?? undefined }
  } catch (error) {
    abortOnShortage(error)
    const startError = reasonOf(error as Error)
    if (!hasPipes) abort(new ScriptError('broken', startError))
    return { ended: Promise.resolve({ startError }), ...streams() }
  } finally {
    for (const pipe of [stdin, stdout, stderr]) if (pipe) fs.closeSync(pipe.childFd)
  }
}

/** For the transcript, when `outputAbandoned` is set. */
export const ABANDONED_NOTE = '[a descendant still held the output after the exit; going on without it]'

/** The status that a shell would report: 128 plus the number of a fatal signal, 127 for no start. */
export function statusOf({ code, signal }: Ending): number {
  return code ?? (signal ? 128 + os.constants.signals[signal] : 127)
}

/** Completes a sentence that begins with the program's name. */
export function describeEnding({ code, signal, startError }: Ending): string {
  if (startError) return `could not start: ${startError}`
  return signal ? `was killed by ${signal}` : `exited with status ${code}`
}
