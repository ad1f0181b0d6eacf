import { withSlashes } from '@testscript/runtime/files'
import type { Vitest } from 'vitest/node'
import type { ScriptProject } from '../node/script-project.ts'
import { Dependents } from './dependents.ts'
import { removedFiles } from './git.ts'
import { usesPackage } from './imports.ts'
import { isTestFile, ordinaryTestsOf } from './test-files.ts'

// Vitest runs a test file that is itself among the changed files. So the tests that depend on those are added to them.

/** The tests that `changed` may concern. `'unknown'` says that any file may have changed. */
type FindRelated = (changed: string[] | 'unknown') => Promise<string[]>

/** Makes `--changed` take in the tests that `find` gives. */
export function widenChanged(vitest: Vitest, find: FindRelated): void {
  const { vcs, config } = vitest
  const findChangedFiles: typeof vcs.findChangedFiles = async (options) => {
    const files = await vcs.findChangedFiles(options)
    const provider = config.experimental.vcsProvider ?? 'git'
    // Vitest 5's `--since-last-run` looks only at the files that tests import. Vitest 4 leaves Git's quotes on an unusual name.
    const isIncomplete = provider === 'mtime' || files.some((file) => file.endsWith('"'))
    const removed = provider === 'git' ? removedFiles(options.root, options.changedSince) : []
    return [...new Set([...files, ...(await find(isIncomplete ? 'unknown' : [...files, ...removed]))])]
  }
  // Vitest 5 also looks at the provider's class.
  vitest.vcs = Object.assign(Object.create(vcs) as typeof vcs, { findChangedFiles })
}

/** The scripts of `project` that depend on `changed`. `all` are the projects that have scripts. */
export async function relatedScripts(
  { vitest, project, settings, catalog, findAll }: ScriptProject,
  all: ScriptProject[],
  changed: string[] | 'unknown',
): Promise<string[]> {
  if (changed.length === 0) return []
  const scripts = await findAll()
  if (changed === 'unknown') return scripts.map(withSlashes)
  const dependents = new Dependents(project, settings, catalog.scripts)
  await dependents.readScripts()
  warnOfMissing(vitest, dependents)
  const found = new Set<string>()
  const look = (): void => {
    for (const file of changed) {
      if (found.size === scripts.length) return
      for (const script of dependents.of(file, isTestFile(vitest, all, file))) found.add(script)
    }
  }
  look()
  if (found.size < scripts.length) await dependents.readShared().then(look)
  return [...found].map(withSlashes)
}

/** What a builder runs shows only when its file does, so any change but one to an ordinary test may concern it. */
export async function relatedBuilders(vitest: Vitest, changed: string[] | 'unknown'): Promise<string[]> {
  if (changed !== 'unknown' && changed.every((file) => isTestFile(vitest, [], file))) return []
  return builderFiles(vitest)
}

/** The ordinary test files that run scripts or programs through this package. */
export async function builderFiles(vitest: Vitest): Promise<string[]> {
  const found: string[] = []
  for (const project of vitest.projects) {
    for (const file of await ordinaryTestsOf(project)) if (await usesPackage(project, file)) found.push(file)
  }
  return found
}

export function warnOfMissing(vitest: Vitest, { missing }: Dependents): void {
  for (const entry of missing)
    vitest.logger.warn(`The inputs option lists "${entry}", which does not exist, so any change reruns the scripts.`)
}
