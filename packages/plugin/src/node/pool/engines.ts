import { isDeepStrictEqual } from 'node:util'
import { Engine, type Settings } from '@testscript/engine'
import { Scheduler } from '@testscript/runtime/time'
import type { Vitest } from 'vitest/node'

/** Makes the engines of all of one Vitest's projects, which share the processors through one scheduler. */
export class Engines {
  readonly #scheduler: Scheduler
  #expectsRerun: boolean
  #next: Engine | undefined

  /** `concurrency` is the number of scripts at once, if the user chose one. */
  constructor(vitest: Vitest, concurrency: number | undefined) {
    this.#scheduler = new Scheduler(concurrency)
    this.#expectsRerun = vitest.config.watch
    vitest.onClose(() => {
      this.#expectsRerun = false
      return this.#next?.close()
    })
  }

  take(env: NodeJS.ProcessEnv): Engine {
    const next = this.#next
    this.#next = undefined
    if (next && isDeepStrictEqual(next.env, env)) return next
    void next?.close()
    return new Engine(this.#scheduler, env)
  }

  /** In watch mode, starting a runner would be most of the wait for a verdict, so that is done between runs. */
  prepareNext(env: NodeJS.ProcessEnv, settings: Settings): void {
    if (!this.#expectsRerun || this.#next) return
    this.#next = new Engine(this.#scheduler, env)
    this.#next.warmUp(settings)
  }
}
