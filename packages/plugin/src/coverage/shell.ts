import path from 'node:path'
import { loadHeaderCheck } from '@testscript/engine'
import type { HitsByFile } from '@testscript/runtime/case'
import { type Measurement, startMeasurement } from '@testscript/shell-coverage'
import type { Vitest } from 'vitest/node'

/** The measurement of the project's shell files, from one run of Vitest to the next. */
export class ShellCoverage {
  readonly #vitest: Vitest
  #current: { measurement: Measurement; time: number } | undefined
  #finished: { hits: HitsByFile; time: number }[] = []

  constructor(vitest: Vitest) {
    this.#vitest = vitest
  }

  /** Whether this is a shell file, which the provider must not try to read as JavaScript. */
  has(file: string): boolean {
    return this.#current?.measurement.files.has(path.resolve(file)) ?? false
  }

  /** Gives the plan for those who run the scripts, if there is anything to measure. */
  async start(isWanted: (file: string) => boolean): Promise<string | undefined> {
    await this.#current?.measurement.close()
    const { config, logger } = this.#vitest
    if (config.coverage.cleanOnRerun) this.#finished = []
    const hasTestHeader = await loadHeaderCheck(config.root)
    const time = Date.now()
    const measurement = await startMeasurement({
      root: path.resolve(config.root),
      reports: config.coverage.reportsDirectory,
      isExplicit: Boolean(config.coverage.include?.length),
      // The builder's tests are known only by their headers.
      isWanted: (file) => isWanted(file) && !hasTestHeader(file),
      warn: (message) => logger.error(message),
    })
    this.#current = { measurement, time }
    return measurement.planFile
  }

  /** What has run, in this run and in those whose results are kept. */
  async finish(isStale: (file: string, time: number) => boolean): Promise<HitsByFile[]> {
    if (this.#current) this.#finished.push({ hits: await this.#current.measurement.read(), time: this.#current.time })
    await this.#current?.measurement.close()
    this.#current = undefined
    return this.#finished.map(({ hits, time }) =>
      Object.fromEntries(Object.entries(hits).filter(([file]) => !isStale(file, time))),
    )
  }
}
