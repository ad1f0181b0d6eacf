import type { ScriptProject } from '../project.ts'
import { followRelated } from './related.ts'
import { followChanges } from './rerun.ts'

/** Teaches Vitest what scripts depend on. */
export function followDependencies(scripts: ScriptProject): void {
  followRelated(scripts)
  if (scripts.vitest.config.watch) followChanges(scripts)
}
