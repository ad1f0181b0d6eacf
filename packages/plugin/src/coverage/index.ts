import path from 'node:path'
import { formatByExtension } from '@testscript/engine'
import type { HitsByFile } from '@testscript/runtime/case'
import { statOf } from '@testscript/runtime/files'
import type { Reporter, Vitest } from 'vitest/node'
import { accessProvider, type ProviderAccess } from '../node/internals.ts'
import { COVERAGE_KEY, SHELL_PLAN_KEY } from '../shared/provided.ts'
import type { CoverageMap } from './merge.ts'
import type { ShellCoverage } from './shell.ts'

const ADDED = Symbol.for('vitest-testscript.coverage')

/** Puts what scripts' programs execute into Vitest's own coverage report. `isScript` tells the tests, which stay out. */
export function addCoverage(vitest: Vitest, isScript: (file: string) => boolean): void {
  // One reporter serves every project. A restart makes a new config.
  if (Reflect.has(vitest.config, ADDED)) return
  Reflect.set(vitest.config, ADDED, true)
  const hitsByCase = new Map<string, HitsByFile>()
  const untested = new Set<string>()
  let shell: ShellCoverage | undefined
  let provider: ProviderAccess | undefined
  const directoryOf = ({ scratch }: ProviderAccess): string => path.join(scratch, 'testscript')
  const keepsResults = (): boolean => !vitest.config.coverage.cleanOnRerun
  const isStale = (file: string, time: number): boolean => keepsResults() && (statOf(file)?.ctimeMs ?? Infinity) > time
  const wantedBy =
    ({ isIncluded, scratch }: ProviderAccess) =>
    (file: string): boolean =>
      isIncluded(file) && !file.startsWith(scratch) && !isScript(file) && statOf(file)?.isFile() === true

  const reporter: Reporter = {
    async onTestRunStart() {
      if (!keepsResults()) hitsByCase.clear()
      untested.clear()
      // Editors turn coverage on and off between runs.
      provider = accessProvider(vitest, (file) => {
        if (isScript(file) || formatByExtension(file) || shell?.has(file)) return false
        if (!file.endsWith('.cts')) return true
        untested.add(file)
        return false
      })
      vitest.provide(COVERAGE_KEY, provider && directoryOf(provider))
      if (provider) shell ??= new (await import('./shell.ts')).ShellCoverage(vitest)
      vitest.provide(SHELL_PLAN_KEY, provider && (await shell?.start(wantedBy(provider))))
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
        lines: [...hitsByCase.values(), ...((await shell?.finish(isStale)) ?? [])],
        untested: [...untested],
        isWanted: wantedBy(current),
        isStale,
        warn: (message) => vitest.logger.error(message),
        blankRecords: current.blankRecords,
      })
    },
  }
  vitest.config.reporters.push(reporter)
}
