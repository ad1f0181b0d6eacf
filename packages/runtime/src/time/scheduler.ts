import { type Clock, systemClock } from './clock.ts'
import { type MachineLoad, systemLoad } from './load.ts'

const TICK_MS = 40
/** A script that ends sooner than this is brief. On a busy machine, it is also the time between two looks at the demand. */
const BRIEF_MS = 160
const LOADING_MS = 300
/** How many scripts may be waiting on something for each core, and on the whole machine. */
const MOST_PER_CORE = 24
const MOST = 128
/** The open files that are set aside for the process itself, and for each script: enough for 15 programs at once. */
const OWN_FILES = 64
const FILES_PER_SCRIPT = 32

export interface SchedulerOptions {
  clock?: Clock
  load?: MachineLoad
}

/**
 * Decides how many scripts run at once: one for each core, and more for as long as they leave processors unused. So
 * scripts that wait overlap, while scripts that compute each keep a core. They may run in this process or its descendants.
 *
 * No verdict depends on this estimate. If too many scripts run, their deadlines leave out the time that they spend waiting.
 */
export class Scheduler {
  readonly #clock: Clock
  readonly #load: MachineLoad
  readonly #least: number
  readonly #most: number
  readonly #queue: (() => void)[] = []
  /** In starting order. */
  readonly #running = new Set<{ started: number }>()
  #limit: number
  /** Whether the script that ended last was brief. */
  #wasBrief = false
  #hasEndedOne = false
  #cancelTick: (() => void) | undefined
  #lastLook = -Infinity

  /** `fixed` is a number that the user chose; it is never exceeded. */
  constructor(fixed?: number, { clock = systemClock, load = systemLoad() }: SchedulerOptions = {}) {
    this.#clock = clock
    this.#load = load
    const wanted = fixed ?? Math.min(load.cores * MOST_PER_CORE, Math.max(load.cores, MOST))
    this.#most = Math.max(1, Math.min(wanted, Math.floor((load.openFiles - OWN_FILES) / FILES_PER_SCRIPT)))
    this.#limit = this.#least = Math.min(fixed ?? load.cores, this.#most)
  }

  /** Tasks start in the order in which they were given. */
  async run<T>(task: () => Promise<T>): Promise<T> {
    const slot = { started: 0 }
    await new Promise<void>((resolve) => {
      const start = (): void => {
        slot.started = this.#clock.now()
        this.#running.add(slot)
        resolve()
      }
      this.#queue.push(start)
      this.#admit()
    })
    try {
      return await task()
    } finally {
      this.#running.delete(slot)
      this.#wasBrief = this.#clock.now() - slot.started < BRIEF_MS
      // What was learnt of these scripts says nothing of a later run's.
      this.#hasEndedOne = this.#running.size + this.#queue.length > 0
      if (!this.#hasEndedOne) this.#limit = this.#least
      this.#admit()
    }
  }

  #admit(): void {
    // Between two programs a script leaves its core idle, which adds up where scripts are brief. One more fills the gaps.
    const limit = Math.min(Math.max(this.#limit, this.#least + Number(this.#wasBrief)), this.#most)
    while (this.#running.size < limit && this.#queue.length > 0) this.#queue.shift()?.()
    if (this.#queue.length === 0 || this.#least === this.#most) {
      this.#cancelTick?.()
      this.#cancelTick = undefined
    } else if (!this.#cancelTick) {
      // This begins a fresh measurement.
      this.#load.idleCores()
      this.#cancelTick = this.#clock.after(TICK_MS, () => this.#tick())
    }
  }

  #tick(): void {
    this.#cancelTick = this.#clock.after(TICK_MS, () => this.#tick())
    const room = this.#room()
    // Scripts that began together end together, so a limit just below their number would replace nearly all of them.
    // That suits only brief ones, whose turns are mostly spent waiting for one another.
    this.#limit = room < 0 && !this.#wasBrief ? this.#least : Math.max(this.#least, this.#running.size + room)
    this.#admit()
  }

  /** How many more scripts there is room for; -1 if those that end should not be replaced. */
  #room(): number {
    const idle = this.#load.idleCores()
    const now = this.#clock.now()
    const [oldest] = this.#running
    // While the process that runs scripts is loading, the other cores are idle whatever the scripts are like.
    const isLoading = !this.#hasEndedOne && now - (oldest?.started ?? now) < LOADING_MS && this.#load.demand() > 0
    if (idle >= 0.2) return isLoading ? 0 : Math.ceil(idle * 3)
    if (now - Math.max(this.#lastLook, oldest?.started ?? now) < BRIEF_MS) return -1
    this.#lastLook = now
    // If none of ours wants a processor, it is somebody else who keeps the machine busy.
    const demand = this.#load.demand()
    return demand === 0 ? 2 * this.#running.size : Math.max(this.#load.cores - demand, -1)
  }
}
