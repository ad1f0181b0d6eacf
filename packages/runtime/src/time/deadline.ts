import { performance } from 'node:perf_hooks'
import { clearTimeout, setImmediate, setTimeout } from 'node:timers'

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1

const running = new Set<Deadline>()

/** The one place that decides that time is up. A limit of 0 never expires. */
export class Deadline {
  readonly limit: number
  readonly #onExpiry: () => void
  #end = 0
  #paused = false
  #timer: NodeJS.Timeout | undefined

  constructor(limit: number, onExpiry: () => void) {
    this.limit = limit
    this.#onExpiry = onExpiry
    this.#runFor(limit)
  }

  /** Gives every running deadline `ms` more, for time that was taken from all cases alike. */
  static extendAll(ms: number): void {
    for (const deadline of running) deadline.#end += ms
  }

  /** Milliseconds until it expires; 0 while it is not running. */
  get remaining(): number {
    return running.has(this) ? Math.max(0, this.#end - performance.now()) : 0
  }

  /** Runs `work`, which holds up the whole process, at the expense of this deadline alone. */
  monopolize<T>(work: () => T): T {
    const started = performance.now()
    try {
      return work()
    } finally {
      const elapsed = performance.now() - started
      for (const other of running) if (other !== this) other.#end += elapsed
    }
  }

  stop(): void {
    clearTimeout(this.#timer)
    this.#paused = false
    running.delete(this)
  }

  /** Runs `work` with the clock stopped. */
  async excluding<T>(work: () => Promise<T>): Promise<T> {
    if (!running.has(this)) return work()
    const left = this.#end - performance.now()
    this.stop()
    this.#paused = true
    try {
      return await work()
    } finally {
      // Unless it was stopped for good in the meantime.
      if (this.#paused) this.#runFor(left)
    }
  }

  /** Expires now if it is due. Work that never yields to the event loop gives the timer no chance. */
  check(): void {
    if (!running.has(this) || performance.now() < this.#end) return
    this.stop()
    this.#onExpiry()
  }

  #runFor(ms: number): void {
    this.stop()
    if (this.limit === 0) return
    running.add(this)
    this.#end = performance.now() + ms
    this.#arm()
  }

  #arm(): void {
    const wait = Math.min(Math.max(this.#end - performance.now(), 1), LONGEST_TIMER)
    this.#timer = setTimeout(() => {
      this.check()
      if (running.has(this)) this.#arm()
    }, wait)
  }
}

/** Whether `promise` settles within `ms`. It is not cancelled, and its result is not looked at. */
export function settlesWithin(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    // Timers come before input. If this process was kept waiting, what arrived in the meantime must still be read.
    const deadline = new Deadline(ms, () => setImmediate(resolve, false))
    const settle = (): void => {
      deadline.stop()
      resolve(true)
    }
    promise.then(settle, settle)
  })
}
