import { readRegularFile } from '@testscript/runtime'
import { widenRelated } from '../internals.ts'
import type { ScriptProject } from '../project.ts'
import { Dependents } from './dependents.ts'

/** Makes `vitest related` and `--changed` take in the scripts that depend on the given files. */
export function followRelated({ vitest, settings, catalog }: ScriptProject): void {
  widenRelated(vitest, async (changed, testFiles) => {
    const dependents = new Dependents(settings)
    await dependents.refresh(vitest)
    const scripts = changed.flatMap((file) => dependents.of(file, catalog.scripts, true))
    if (changed.every((file) => testFiles.has(file))) return scripts
    // What a builder runs shows only when its file does, so any change but one to a test file may concern it.
    const usesBuilder = (file: string): boolean =>
      !catalog.scripts.has(file) && readRegularFile(file).includes('vitest-testscript/test')
    return [...scripts, ...[...testFiles].filter(usesBuilder)]
  })
}
