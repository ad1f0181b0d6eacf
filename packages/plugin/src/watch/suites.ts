import type { FormatName, Settings } from '@testscript/engine'
import { statOf, withSlashes } from '@testscript/runtime/files'
import type { TestProject } from 'vitest/node'
import type { ScriptProject } from '../node/script-project.ts'
import { Dependents } from './dependents.ts'
import { isUnder } from './inputs.ts'
import { MODULE } from './test-files.ts'

/** What an ordinary test file tells of its use of this package. Only a builder has a directory of scripts. */
interface BuilderUse {
  settings: Settings
  directory?: string
  formatOf?: Record<string, FormatName>
}

/** Tests that share their options: a project's scripts, or those of one builder. */
export interface Suite {
  dependents: Dependents
  /** The test files to run again. */
  affectedBy: (file: string, isTest: boolean) => string[]
  /** Settle once `dependents` knows its scripts, and all else too. */
  scriptsRead?: Promise<void>
  ready?: Promise<void>
}

export function projectSuite({ project, settings, catalog }: ScriptProject): Suite {
  const dependents = new Dependents(project, settings, catalog.scripts)
  return { dependents, affectedBy: (file, isTest) => dependents.of(file, isTest) }
}

export function builderSuite(project: TestProject, testFile: string, use: BuilderUse): Suite {
  const { settings, directory, formatOf = {} } = use
  const dependents = new Dependents(project, settings, new Map(Object.entries(formatOf)))
  const isAffected = (file: string, isTest: boolean): boolean =>
    directory === undefined
      ? dependents.concerns(file, isTest)
      : // The directory may hold the test file itself, among others.
        (isUnder(withSlashes(directory), file) && !(isTest && MODULE.test(file))) ||
        dependents.of(file, isTest).length > 0
  return { dependents, affectedBy: (file, isTest) => (isAffected(file, isTest) && statOf(testFile) ? [testFile] : []) }
}
