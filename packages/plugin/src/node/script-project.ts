import type { Catalog, Settings } from '@testscript/engine'
import type { TestProject, Vitest } from 'vitest/node'

/** A Vitest project that runs scripts. */
export interface ScriptProject {
  vitest: Vitest
  project: TestProject
  settings: Settings
  catalog: Catalog
  /** Looks for the project's scripts afresh. */
  findAll: () => Promise<string[]>
}

const SCRIPTS = Symbol.for('vitest-testscript.project')

/** The projects that run scripts. */
export function scriptProjects(vitest: Vitest): ScriptProject[] {
  return vitest.projects.flatMap((project) => (Reflect.get(project, SCRIPTS) as ScriptProject | undefined) ?? [])
}

export function registerScriptProject(scripts: ScriptProject): void {
  Reflect.set(scripts.project, SCRIPTS, scripts)
}
