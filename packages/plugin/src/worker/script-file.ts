import type { Case, LoadedScript, Outcome, Scheduler } from '@testscript/runtime'

export interface ScriptFileContext {
  scheduler: Scheduler
  /** Aborts when the run is cancelled. */
  signal: AbortSignal
  /** Is shown each outcome of a case that was started ahead. */
  onEarlyOutcome: (outcome: Outcome) => void
}

/**
 * One script in a worker. Vitest takes files one after another, but scripts spend their time waiting on processes.
 * So the cases that Vitest is sure to ask for are started ahead, and each test only collects its outcome.
 */
export class ScriptFile {
  readonly #open: () => Promise<LoadedScript>
  readonly #context: ScriptFileContext
  #loaded: Promise<LoadedScript> | undefined
  /** Settles once the file has its turn, with an outcome to come for each chosen case. */
  #ahead: Promise<Map<Case, Promise<Outcome>>> = Promise.resolve(new Map())
  /** Cases of one file never overlap: each waits for this. */
  #last: Promise<unknown> = Promise.resolve()
  #needsClosing = false

  constructor(open: () => Promise<LoadedScript>, context: ScriptFileContext) {
    this.#open = open
    this.#context = context
  }

  load(): Promise<LoadedScript> {
    this.#needsClosing ||= !this.#loaded
    return (this.#loaded ??= this.#open())
  }

  /** Runs the chosen cases as soon as the scheduler has room. */
  startAhead(isChosen: (each: Case) => boolean): void {
    const { scheduler, signal, onEarlyOutcome } = this.#context
    const outcomes = new Map<Case, Promise<Outcome>>()
    const runAll = async (announce: () => void): Promise<void> => {
      if (signal.aborted) return
      let previous = Promise.resolve()
      for (const each of (await this.load()).cases.filter((one) => !one.pending && isChosen(one))) {
        const outcome = previous.then(() => each.run(signal))
        outcomes.set(each, outcome)
        previous = outcome.then(onEarlyOutcome, () => {})
      }
      announce()
      await previous
      await this.#close()
    }
    this.#ahead = new Promise((resolve) => {
      const announce = (): void => resolve(outcomes)
      // A file that fails to load says so when Vitest collects it.
      this.#last = scheduler.run(() => runAll(announce)).then(announce, announce)
    })
  }

  /** The outcome from running ahead, the first time that it is asked for. Otherwise, and for a retry, runs the case. */
  async outcomeOf(each: Case, signal: AbortSignal): Promise<Outcome> {
    const ahead = await this.#ahead
    const early = ahead.get(each)
    ahead.delete(each)
    if (early) return early
    this.#context.signal.throwIfAborted()
    const run = (): Promise<Outcome> => {
      this.#needsClosing = true
      return each.run(signal)
    }
    const outcome = this.#last.then(() => this.#context.scheduler.run(run, { urgent: true }))
    this.#last = outcome.catch(() => {})
    return outcome
  }

  /** Call when Vitest is done with the file. */
  async close(): Promise<void> {
    await this.#last
    await this.#close()
  }

  async #close(): Promise<void> {
    if (!this.#needsClosing) return
    this.#needsClosing = false
    await (await this.#loaded?.catch(() => undefined))?.close?.()
  }
}
