// The process that loads a config, and tells the server what it says. A config is the user's code, which may print, exit
// or never end, and which Node would not load afresh after an edit.
import { readSetupModule } from '@testscript/engine'
import { scriptProjects } from '@testscript/plugin'
import { messageOf } from '@testscript/runtime/errors'
import { createVitest } from 'vitest/node'
import type { ConfigDescription } from './description.ts'

const description: ConfigDescription = { projects: [], files: [] }

async function describe(config: string | undefined): Promise<void> {
  const vitest = await createVitest('test', { config, watch: false, api: false, ui: false })
  for (const { vite } of [vitest, ...vitest.projects]) description.files.push(...vite.config.configFileDependencies)
  for (const { project, settings, findAll } of scriptProjects(vitest)) {
    const { setup } = settings
    if (setup) description.files.push(setup)
    const { commands = {}, conditions = {} } = setup ? readSetupModule(await project.import(setup), setup) : {}
    for (const { moduleGraph } of Object.values(project.vite.environments))
      description.files.push(...moduleGraph.fileToModulesMap.keys())
    // Globs that match nothing stop a run, but here the first script may be about to be saved.
    const scripts = await findAll().catch(() => [])
    description.projects.push({
      settings,
      commands: Object.keys(commands),
      conditions: Object.keys(conditions),
      scripts,
    })
  }
}

process.on('disconnect', () => process.exit())
await describe(process.argv[2]).catch((error: unknown) => {
  description.error = [error, ...(error instanceof AggregateError ? error.errors : [])].map(messageOf).join('\n')
})
process.send?.(description, () => process.exit())
