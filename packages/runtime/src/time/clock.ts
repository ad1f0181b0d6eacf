import { performance } from 'node:perf_hooks'
import { clearTimeout, setTimeout } from 'node:timers'

/** The source of time for deadlines and the scheduler. Tests give them one that they move by hand. */
export interface Clock {
  /** Milliseconds since some fixed moment. */
  now: () => number
  /** Calls `callback` in `ms` milliseconds or sooner, unless the returned function is called first. */
  after: (ms: number, callback: () => void) => () => void
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1

/** It takes its functions from Node's modules, where a test's fake timers do not replace them. */
export const systemClock: Clock = {
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(Math.ceil(ms), LONGEST_TIMER))
    return () => clearTimeout(timer)
  },
}
