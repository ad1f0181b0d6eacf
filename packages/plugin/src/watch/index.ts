import type { Vitest } from 'vitest/node'
import type { ScriptProject } from '../node/script-project.ts'
import { relatedBuilders, relatedScripts, widenChanged } from './related.ts'
import { followChanges } from './rerun.ts'

/** The projects that have scripts. An edit to the config file keeps the Vitest, but gives it a new config. */
const followed = new WeakMap<Vitest['config'], ScriptProject[]>()

/** Teaches Vitest what the scripts of a project depend on. */
export async function followDependencies(scripts: ScriptProject): Promise<void> {
  const { vitest } = scripts
  const { config } = vitest
  const all = followed.get(config) ?? []
  followed.set(config, all)
  const isFirst = all.push(scripts) === 1
  if (isFirst && config.watch) followChanges(vitest, all)
  if (isFirst && config.changed) {
    widenChanged(vitest, async (changed) => {
      const found = await Promise.all(all.map((each) => relatedScripts(each, all, changed)))
      return [...found.flat(), ...(await relatedBuilders(vitest, changed))]
    })
  }
  // No hook comes between this one and Vitest's use of the list.
  if (config.related) {
    const changed = [...config.related]
    const found = [await relatedScripts(scripts, all, changed), isFirst ? await relatedBuilders(vitest, changed) : []]
    config.related = [...new Set([...config.related, ...found.flat()])]
  }
}
