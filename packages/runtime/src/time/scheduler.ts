import os from 'node:os'
import { performance } from 'node:perf_hooks'
import { clearInterval, setInterval } from 'node:timers'
import { Deadline } from './deadline.ts'
import { demandMeter, type Load, loadMeter } from './load.ts'

const TICK_MS = 40
/** On a busy machine, how often to look at who is keeping it busy. Scripts that end sooner never prompt it. */
const REVIEW_MS = 250
/** How many scripts may be waiting on something for each core. */
const MOST_PER_CORE = 24

/**
 * Decides how many scripts run at once: one for each core, and more for as long as they leave the processors idle.
 * So scripts that wait overlap, while scripts that compute each keep a core.
 */
export class Scheduler {
  readonly #cores = os.availableParallelism()
  readonly #least: number
  readonly #most: number
  readonly #queue: (() => void)[] = []
  /** In starting order. */
  readonly #running = new Set<{ started: number }>()
  readonly #demand = demandMeter()
  #limit: number
  /** Whether the script that ended last did so soon. */
  #wasBrief = false
  #monitor: NodeJS.Timeout | undefined
  /** Since when the machine has been busy without our looking into it. */
  #unreviewedSince = 0

  /** `fixed` is a number that the user chose; it is never exceeded. */
  constructor(fixed?: number) {
    this.#limit = this.#least = fixed ?? this.#cores
    this.#most = fixed ?? Math.min(this.#cores * MOST_PER_CORE, Math.max(this.#cores, 128))
  }

  /** Tasks start in the order in which they were given, but an `urgent` one goes first. */
  async run<T>(task: () => Promise<T>, { urgent = false }: { urgent?: boolean } = {}): Promise<T> {
    const slot = { started: 0 }
    await new Promise<void>((resolve) => {
      const start = (): void => {
        slot.started = performance.now()
        this.#running.add(slot)
        resolve()
      }
      if (urgent) this.#queue.unshift(start)
      else this.#queue.push(start)
      this.#admit()
    })
    try {
      return await task()
    } finally {
      this.#running.delete(slot)
      this.#wasBrief = performance.now() - slot.started < REVIEW_MS
      this.#admit()
    }
  }

  #admit(): void {
    // Between two programs a script leaves its core idle, which adds up where scripts are brief. One more fills the gaps.
    const limit = Math.min(Math.max(this.#limit, this.#least + Number(this.#wasBrief)), this.#most)
    while (this.#running.size < limit && this.#queue.length > 0) this.#queue.shift()?.()
    if (this.#running.size > 0) this.#monitor ??= this.#startMonitor()
  }

  #startMonitor(): NodeJS.Timeout {
    const measure = loadMeter(this.#cores)
    this.#unreviewedSince = performance.now()
    return setInterval(() => {
      if (this.#running.size > 0) return this.#adjust(measure())
      clearInterval(this.#monitor)
      this.#monitor = undefined
    }, TICK_MS).unref()
  }

  #adjust({ spareCores, own }: Load): void {
    const now = performance.now()
    const [oldest] = this.#running
    const unreviewed = now - this.#unreviewedSince
    if (spareCores >= 0.2) {
      this.#unreviewedSince = now
      if (own < 0.9) this.#setLimit(this.#limit + Math.ceil(spareCores * 3))
    } else if (unreviewed < REVIEW_MS || now - (oldest?.started ?? now) < REVIEW_MS) {
      this.#setLimit(Math.min(this.#limit, this.#running.size) - 1)
    } else {
      this.#unreviewedSince = now
      const demand = this.#demand(unreviewed, this.#running.size)
      // Scripts that were let in while waiting have all begun to compute. That is not their fault, so their clocks slow.
      if (demand > this.#cores) Deadline.extendAll(Math.min(unreviewed, 2 * REVIEW_MS) * (1 - this.#cores / demand))
      // It is somebody else who keeps the machine busy.
      else if (demand === 0) this.#setLimit(2 * this.#running.size)
    }
  }

  #setLimit(limit: number): void {
    this.#limit = Math.max(this.#least, Math.min(limit, this.#most))
    this.#admit()
  }
}
