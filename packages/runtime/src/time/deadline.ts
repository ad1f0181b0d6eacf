import { setImmediate } from 'node:timers'
import { type Clock, systemClock } from './clock.ts'

export interface DeadlineOptions {
  /**
   * Tells how much of the time since its last call is to count, above 0 and up to 1. It is told how many deadlines with
   * a pace are running in this process. Without it, all time counts.
   */
  pace?: (running: number) => number
  clock?: Clock
}

/** The bounds of the time between two readings of the pace. */
const SHORTEST_PERIOD_MS = 50
const LONGEST_PERIOD_MS = 500

const running = new Set<Deadline>()

/** The one place that decides that time is up. A limit of 0 never expires. */
export class Deadline {
  readonly limit: number
  readonly #onExpiry: () => void
  readonly #pace: DeadlineOptions['pace']
  readonly #clock: Clock
  /** How much of the limit was left at the time `#since`. */
  #left: number
  #since = 0
  /** The last reading of the pace. */
  #rate = 1
  #paused = false
  #cancelTimer: (() => void) | undefined

  constructor(limit: number, onExpiry: () => void, { pace, clock = systemClock }: DeadlineOptions = {}) {
    this.limit = this.#left = limit
    this.#onExpiry = onExpiry
    this.#pace = pace
    this.#clock = clock
    if (limit !== 0) this.#start()
  }

  /** Milliseconds until it expires at its present pace; 0 while it is not running. */
  get remaining(): number {
    return running.has(this) ? Math.max(0, this.#left / this.#rate - (this.#clock.now() - this.#since)) : 0
  }

  /** Runs `work`, which holds up the whole process, at the expense of this deadline alone. */
  monopolize<T>(work: () => T): T {
    const started = this.#clock.now()
    try {
      return work()
    } finally {
      this.bear(this.#clock.now() - started)
    }
  }

  /** Counts the last `elapsed` milliseconds, in which the whole process was held up, for this deadline alone. */
  bear(elapsed: number): void {
    for (const deadline of running) deadline.#since += elapsed
    this.#left -= elapsed * this.#rate
  }

  stop(): void {
    this.#cancelTimer?.()
    this.#paused = false
    running.delete(this)
  }

  /** Runs `work` with the clock stopped. */
  async excluding<T>(work: () => Promise<T>): Promise<T> {
    if (!running.has(this)) return work()
    this.#charge()
    this.stop()
    this.#paused = true
    try {
      return await work()
    } finally {
      // Unless it was stopped for good in the meantime.
      if (this.#paused) this.#start()
    }
  }

  /** Expires now if it is due. Work that never yields to the event loop gives the timer no chance. */
  check(): void {
    if (running.has(this) && this.remaining === 0) this.#review()
  }

  /** Expires now, if it is running. */
  expire(): void {
    if (!running.has(this)) return
    this.stop()
    this.#onExpiry()
  }

  #start(): void {
    this.#paused = false
    running.add(this)
    this.#since = this.#clock.now()
    this.#arm()
  }

  #charge(): void {
    const now = this.#clock.now()
    this.#left -= (now - this.#since) * this.#rate
    this.#since = now
  }

  #review(): void {
    if (this.#pace) this.#rate = this.#pace([...running].filter((each) => each.#pace).length)
    this.#charge()
    if (this.#left <= 0) this.expire()
    else this.#arm()
  }

  #arm(): void {
    const period = Math.min(Math.max(this.limit / 10, SHORTEST_PERIOD_MS), LONGEST_PERIOD_MS)
    // Readings fall on whole periods, so that the deadlines of a process share one look at the system.
    const untilReading = 1.5 * period - ((this.#clock.now() + period / 2) % period)
    const wait = Math.min(Math.max(this.remaining, 1), this.#pace ? untilReading : Infinity)
    this.#cancelTimer?.()
    this.#cancelTimer = this.#clock.after(wait, () => this.#review())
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
