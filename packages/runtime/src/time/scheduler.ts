import os from 'node:os'
import { performance } from 'node:perf_hooks'
import { clearInterval, setInterval } from 'node:timers'
import { Deadline } from './deadline.ts'

const TICK_MS = 40
/** How many scripts may be waiting on something for each core. */
const MOST_PER_CORE = 24

/**
 * Decides how many scripts run at once: one for each core, and more for as long as the processors stand idle.
 * So scripts that wait overlap, while scripts that compute each keep a core.
 */
export class Scheduler {
  readonly #cores = os.availableParallelism()
  readonly #most: number
  readonly #queue: (() => void)[] = []
  #limit: number
  #running = 0
  #monitor: NodeJS.Timeout | undefined

  /** `fixed` is a number that the user chose; it is never exceeded. */
  constructor(fixed?: number) {
    this.#limit = fixed ?? this.#cores
    this.#most = fixed ?? Math.min(this.#cores * MOST_PER_CORE, Math.max(this.#cores, 128))
  }

  /** Tasks start in the order in which they were given, but an `urgent` one goes first. */
  async run<T>(task: () => Promise<T>, { urgent = false }: { urgent?: boolean } = {}): Promise<T> {
    await new Promise<void>((start) => {
      if (urgent) this.#queue.unshift(start)
      else this.#queue.push(start)
      this.#admit()
    })
    try {
      return await task()
    } finally {
      this.#running--
      this.#admit()
    }
  }

  #admit(): void {
    while (this.#running < this.#limit && this.#queue.length > 0) {
      this.#running++
      this.#queue.shift()?.()
    }
    if (this.#running === 0) this.#stopMonitor()
    else if (this.#queue.length > 0 && this.#limit < this.#most) this.#monitor ??= this.#startMonitor()
  }

  #stopMonitor(): void {
    clearInterval(this.#monitor)
    this.#monitor = undefined
  }

  #startMonitor(): NodeJS.Timeout {
    let last = sample()
    return setInterval(() => {
      const now = sample()
      const elapsed = now.time - last.time
      const spareCores = this.#cores - (now.busy - last.busy) / elapsed
      const ownLoad = performance.eventLoopUtilization(now.loop, last.loop).utilization
      last = now
      if (spareCores < 0.2) this.#relieve(elapsed)
      else if (ownLoad < 0.9) this.#limit = Math.min(this.#most, this.#limit + Math.ceil(spareCores * 3))
      this.#admit()
    }, TICK_MS).unref()
  }

  /** Scripts that were let in while waiting may all have begun to compute. That is not their fault, so their clocks slow. */
  #relieve(elapsed: number): void {
    this.#limit = Math.max(this.#cores, Math.min(this.#limit, this.#running) - 1)
    if (this.#running > this.#cores) Deadline.extendAll(elapsed * (1 - this.#cores / this.#running))
  }
}

function sample(): { time: number; busy: number; loop: ReturnType<typeof performance.eventLoopUtilization> } {
  // `nice` time is left out: such work gives way to ours.
  const busy = os.cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.irq, 0)
  return { time: performance.now(), busy, loop: performance.eventLoopUtilization() }
}
