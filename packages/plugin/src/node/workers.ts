import type { RunOptions, Settings } from '@testscript/engine'
import { runsInNode } from '@testscript/programs'
import { usableCores } from '@testscript/runtime'
import type * as node from 'vitest/node'
import type { PoolRunnerInitializer, TestProject, WorkerRequest } from 'vitest/node'
import { chosenWorkers, failUnfinished } from './internals.ts'
import { Engines } from './pool/engines.ts'
import { createPool, missingForPool, POOL_WORKERS } from './pool/index.ts'
import type { ScriptProject } from './project.ts'

// Chooses between the two ways of running scripts: the pool, and the generated module in Vitest's own workers.

/** By the config, since a restart keeps the Vitest, but gives it a new config. */
const allEngines = new WeakMap<object, Engines>()

/** `--inspect` and `--inspect-brk` are for the Node programs in `bin`. With none, they are for the worker, as in Vitest. */
export function inspectOptions({ config }: node.Vitest, { bin }: Settings): RunOptions['inspect'] {
  const { enabled, host, port, waitForDebugger = false } = config.inspector
  const isForPrograms = enabled && Object.values(bin).some(({ entry }) => runsInNode(entry))
  return isForPrograms ? { host, port, waits: waitForDebugger } : undefined
}

/** `isScripts` tells the projects that run scripts from the user's own. */
export async function arrangeWorkers(
  scripts: ScriptProject,
  isScripts: (project: TestProject) => boolean,
): Promise<void> {
  const { vitest, project, settings } = scripts
  const { config } = project
  const api = await import('vitest/node')
  const chosen = chosenWorkers(vitest.config)
  const missing = missingForPool(api, scripts)
  if (missing) {
    vitest.logger.error(
      `Warning: Vitest ${vitest.version} has no ${missing}, so scripts run in its own workers, which is slower. A newer vitest-testscript may mend that.`,
    )
  }
  // The user's code may import Vitest, log or keep state, and an inspector needs a worker to be opened in.
  const inspectsWorker = vitest.config.inspector.enabled === true && !inspectOptions(vitest, settings)
  const usesPool = !missing && settings.setup === undefined && !inspectsWorker

  const groupOrder = lastGroup(vitest.projects.filter((each) => !isScripts(each))) + (usesPool ? 1 : 2)
  // The cases of one script take turns, in order.
  config.sequence = { ...config.sequence, groupOrder, concurrent: false, shuffle: false }
  config.experimental = { ...config.experimental, viteModuleRunner: true }
  // Scripts are isolated by their processes and directories. A fresh worker for each would cost 250 ms.
  config.isolate = false
  let poolRunner: PoolRunnerInitializer
  if (usesPool) {
    const engines = allEngines.get(vitest.config) ?? new Engines(vitest, chosen)
    allEngines.set(vitest.config, engines)
    poolRunner = createPool(api, scripts, engines)
    config.maxWorkers = Math.max(POOL_WORKERS, chosen ?? 0)
  } else {
    const cores = usableCores()
    poolRunner = forksWithoutPragmas(api, inspectsWorker)
    config.maxWorkers = chosen ?? Math.min(3 * cores, cores + 6)
    vitest.config.reporters.unshift({
      onTestRunEnd(modules, errors, reason) {
        if (errors.length === 0 || reason === 'interrupted') return
        for (const module of modules)
          if (module.project === project) failUnfinished(module, 'its worker died before it had finished')
      },
    })
  }
  Object.assign(config, { pool: poolRunner.name, poolRunner })
}

/**
 * The `groupOrder` of the last of these projects to run. Scripts keep the processors busy by themselves, so they come after.
 * Vitest runs a project with one isolated worker and no order after all groups, so that place is given a number.
 */
function lastGroup(projects: TestProject[]): number {
  const highest = (): number => Math.max(0, ...projects.map(({ config }) => config.sequence.groupOrder))
  const groupOrder = highest() + 1
  for (const { config } of projects) {
    if (config.isolate && config.maxWorkers === 1 && config.sequence.groupOrder === 0)
      config.sequence = { ...config.sequence, groupOrder }
  }
  return highest()
}

/** Vitest's own forks, which take no notice of `@vitest-environment` and `@module-tag` in a script, where they are data. */
function forksWithoutPragmas({ ForksPoolWorker }: typeof node, inspectsWorker: boolean): PoolRunnerInitializer {
  const environment = { name: 'node', options: null }
  class Worker extends ForksPoolWorker {
    override readonly name = 'testscript-forks'

    override send(request: WorkerRequest): void {
      if (request.type === 'start') {
        const { config } = request.context
        const inspector = { ...config.inspector, enabled: inspectsWorker }
        request.context = { ...request.context, environment, config: { ...config, inspector } }
      }
      if (request.type === 'run' || request.type === 'collect') {
        const files = request.context.files.map((file) => ({ ...file, fileTags: [] }))
        request.context = { ...request.context, environment, files }
      }
      super.send(request)
    }
  }
  return { name: 'testscript-forks', createPoolWorker: (options) => new Worker(options) }
}
