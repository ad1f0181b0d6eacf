import path from 'node:path'
import { withSlashes } from '@testscript/runtime/files'
import picomatch from 'picomatch'
import { glob } from 'tinyglobby'
import type { TestProject, Vitest } from 'vitest/node'
import type { ScriptProject } from '../node/script-project.ts'

// These go by each project's globs, and not by Vitest's list of its tests. That list also holds source files with tests in
// them, and is fixed by the first call, which must not come before every plugin has had its say.

export const MODULE: RegExp = /\.[cm]?[jt]sx?$/

/** Whether `file` is a script, or an ordinary test file. */
export function isTestFile(vitest: Vitest, projects: ScriptProject[], file: string): boolean {
  if (projects.some(({ catalog }) => catalog.scripts.has(file) || catalog.scripts.has(path.resolve(file)))) return true
  return MODULE.test(file) && vitest.projects.some((project) => isOrdinaryTest(project, file))
}

function isOrdinaryTest({ config }: TestProject, file: string): boolean {
  const relative = withSlashes(path.relative(config.dir || config.root, file))
  const matches = (globs: string[]): boolean => picomatch.isMatch(relative, globs, { dot: true })
  const negated = config.include.filter((each) => each.startsWith('!')).map((each) => each.slice(1))
  return matches(config.include.filter((each) => !each.startsWith('!'))) && !matches([...config.exclude, ...negated])
}

export async function ordinaryTestsOf({ config }: TestProject): Promise<string[]> {
  const cwd = config.dir || config.root
  const options = { cwd, ignore: config.exclude, dot: true, absolute: true, expandDirectories: false }
  return (await glob(config.include, options)).filter((file) => MODULE.test(file))
}
