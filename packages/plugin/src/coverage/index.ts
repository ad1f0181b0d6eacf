import path from 'node:path'
import { type HitsByFile, statOf } from '@testscript/runtime'
import type { Reporter, Vitest } from 'vitest/node'
import { type ProviderAccess, reachProvider } from '../node/internals.ts'
import { COVERAGE_KEY } from '../shared/provided.ts'
import type { CoverageMap } from './merge.ts'
import { shellOf } from '@testscript/engine'

const ADDED = Symbol.for('vitest-testscript.coverage')

/** Puts what scripts' programs execute into Vitest's own coverage report. `isScript` tells the tests, which stay out. */
export function addCoverage(vitest: Vitest, isScript: (file: string) => boolean): void {
  // One reporter serves every project. A restart makes a new config.
  if (Reflect.has(vitest.config, ADDED)) return
  Reflect.set(vitest.config, ADDED, true)
  const hitsByCase = new Map<string, HitsByFile>()
  const untested = new Set<string>()
  let provider: ProviderAccess | undefined
  const directoryOf = ({ scratch }: ProviderAccess): string => path.join(scratch, 'testscript')
  const keepsResults = (): boolean => !vitest.config.coverage.cleanOnRerun

  const reporter: Reporter = {
    onTestRunStart() {
      if (!keepsResults()) hitsByCase.clear()
      untested.clear()
      // Editors turn coverage on and off between runs.
      provider = reachProvider(vitest, (file) => {
        if (isScript(file) || file.endsWith('.txtar')) return false
        if (!/\.(sh|bash|lua|cts)$/.test(file) && (/\.[cm]?[jt]sx?$/.test(file) || !shellOf(file))) return true
        untested.add(file)
        return false
      })
      vitest.provide(COVERAGE_KEY, provider && directoryOf(provider))
    },
    onTestCaseResult(test) {
      const hits = test.meta().testscript?.coverage
      if (hits) hitsByCase.set(test.id, hits)
    },
    async onCoverage(map) {
      const current = provider
      if (!current) return
      ;(map as CoverageMap).filter((file) => !isScript(file))
      const { addFindings } = await import('./collect.ts')
      await addFindings(map as CoverageMap, {
        directory: directoryOf(current),
        lines: [...hitsByCase.values()],
        untested: [...untested],
        isWanted: (file) =>
          current.isIncluded(file) &&
          !file.startsWith(current.scratch) &&
          !isScript(file) &&
          statOf(file)?.isFile() === true,
        isStale: (file, time) => keepsResults() && (statOf(file)?.ctimeMs ?? Infinity) > time,
        warn: (message) => vitest.logger.error(message),
        blankRecords: current.blankRecords,
      })
    },
  }
  vitest.config.reporters.push(reporter)
}
