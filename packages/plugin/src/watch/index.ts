import type { ScriptProject } from '../project.ts'
import { followRelated } from './related.ts'
import { followChanges } from './rerun.ts'
import { keepSpareWorker } from './spare-worker.ts'

/** Teaches Vitest what scripts depend on. `ownsWorkers` says that the project runs nothing but scripts. */
export function followDependencies(scripts: ScriptProject, ownsWorkers: boolean): void {
  followRelated(scripts)
  if (!scripts.vitest.config.watch) return
  followChanges(scripts)
  if (ownsWorkers && scripts.project.config.pool === 'forks') keepSpareWorker(scripts)
}
