import { type ChildProcess, fork } from 'node:child_process'
import { shippedFile } from '@testscript/runtime/files'
import { platform } from '@testscript/runtime/process'
import type { FromRunner, RunnerReply, RunnerRequest, ToRunner, Unhandled } from './protocol.ts'

/**
 * The programs under test need every core, so V8 keeps to few threads. Its young heap stays small, since each fork has to
 * copy the page tables for it, and each page that is written afterwards faults.
 */
const NODE_FLAGS = ['--single-threaded-gc', '--v8-pool-size=1', '--max-semi-space-size=2']
const WAKE_MS = 1000

export interface Death {
  /** Completes "the process that ran it …". */
  death: string
  /** No other script was open in it. */
  wasAlone: boolean
}

/** The engine's end of one runner process. */
export class Runner {
  /** The scripts that are open in it. */
  readonly files: Set<string> = new Set()
  /** The share of its recent time that it spent at work. */
  load = 0
  readonly #child: ChildProcess
  readonly #waiting = new Map<string, (answer: RunnerReply | Death) => void>()
  readonly #ended: Promise<void>
  #outbox: ToRunner[] = []
  #death: Death | undefined

  constructor(env: NodeJS.ProcessEnv, onUnhandled: (unhandled: Unhandled) => void) {
    this.#child = fork(shippedFile('dist/runner.js'), [], {
      env,
      execArgv: NODE_FLAGS,
      // Standard output may be a report for a program to read.
      stdio: ['ignore', 2, 2, 'ipc'],
      serialization: 'advanced',
    })
    this.#child.on('message', (message: FromRunner | Unhandled) => {
      if ('origin' in message) return onUnhandled(message)
      const { file, load, ...answer } = message
      this.load = load
      this.#waiting.get(file)?.(answer)
      this.#waiting.delete(file)
    })
    // A script may send SIGSTOP to its parent, and a stopped runner enforces no time limit.
    const waker = platform.isUnix ? setInterval(() => this.#child.kill('SIGCONT'), WAKE_MS).unref() : undefined
    this.#ended = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => resolve(`could not start: ${error.message}`))
      // This comes after its last message, which `exit` need not.
      this.#child.on('close', (code, signal) =>
        resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`),
      )
    }).then((death) => {
      clearInterval(waker)
      this.#death = { death, wasAlone: this.files.size <= 1 }
      for (const settle of this.#waiting.values()) settle(this.#death)
    })
  }

  get isAlive(): boolean {
    return !this.#death
  }

  /** Sets whether it keeps this process from ending. If it does not, it ends with this process. */
  hold(isHeld: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[isHeld ? 'ref' : 'unref']()
  }

  /** The messages of one turn of the event loop travel together. */
  send(message: ToRunner): void {
    if (this.#outbox.push(message) > 1) return
    process.nextTick(() => {
      // A message to a process that has died is lost, and its exit tells of that.
      if (this.#child.connected) this.#child.send(this.#outbox, () => {})
      this.#outbox = []
    })
  }

  ask(request: RunnerRequest): Promise<RunnerReply | Death> {
    if (this.#death) return Promise.resolve({ ...this.#death, wasAlone: false })
    this.send(request)
    return new Promise((resolve) => this.#waiting.set(request.file, resolve))
  }

  /** Whatever its scripts still have running is cleaned up by its guardian. */
  end(): Promise<void> {
    this.hold(true)
    this.#child.kill('SIGKILL')
    return this.#ended
  }
}
