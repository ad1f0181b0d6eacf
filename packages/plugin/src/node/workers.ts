import inspector from 'node:inspector'
import type { CompiledSetup, RunOptions, Settings } from '@testscript/engine'
import { runsInNode } from '@testscript/programs'
import { usableCores } from '@testscript/runtime/time'
import type * as node from 'vitest/node'
import type { PoolRunnerInitializer, TestProject } from 'vitest/node'
import { ScriptFork } from './forks.ts'
import { chosenWorkers, failUnfinished, hideFromPragmaSearch, leaveWorkersUncounted } from './internals.ts'
import { Engines } from './pool/engines.ts'
import { createPool, missingForPool, POOL_NAME, POOL_WORKERS } from './pool/index.ts'
import type { ScriptProject } from './script-project.ts'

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
  // An inspector needs a worker to be opened in.
  const inspectsWorker = vitest.config.inspector.enabled === true && !inspectOptions(vitest, settings)
  const mayUsePool = !missing && !inspectsWorker

  const lastOfUser = lastGroup(vitest.projects.filter((each) => !isScripts(each)))
  config.experimental = { ...config.experimental, viteModuleRunner: true }
  // Scripts are isolated by their processes and directories. A fresh worker for each would only be slower.
  config.isolate = false
  hideFromPragmaSearch(project)
  const beforeWorker = leaveWorkersUncounted(vitest)
  const use = (create: PoolRunnerInitializer['createPoolWorker'], place: number, maxWorkers: number): void => {
    const poolRunner: PoolRunnerInitializer = {
      name: POOL_NAME,
      createPoolWorker(options) {
        beforeWorker()
        return create(options)
      },
    }
    // The cases of one script take turns, in order.
    const sequence = { ...config.sequence, groupOrder: lastOfUser + place, concurrent: false, shuffle: false }
    Object.assign(config, { pool: POOL_NAME, poolRunner, maxWorkers, sequence })
  }
  const usePool = (setup?: CompiledSetup): void => {
    const engines = allEngines.get(vitest.config) ?? new Engines(vitest, chosen)
    allEngines.set(vitest.config, engines)
    use(createPool(api, scripts, engines, setup).createPoolWorker, 1, Math.max(POOL_WORKERS, chosen ?? 0))
  }
  const useWorkers = (): void => {
    const create = (options: node.PoolOptions) => new ScriptFork(api, POOL_NAME, options, inspectsWorker)
    use(create, 2, chosen ?? Math.min(3 * usableCores(), usableCores() + 6))
  }

  const { setup } = settings
  if (mayUsePool && setup === undefined) return usePool()
  useWorkers()
  let lastReason: string | undefined
  vitest.config.reporters.unshift({
    // In watch mode, the setup module may change between runs.
    async onTestRunStart(specs) {
      if (!mayUsePool || setup === undefined || !specs.some((spec) => spec.project === project)) return
      const { compileSetup } = await import('./pool/setup-module.ts')
      // Coverage and breakpoints reach the module only in a worker, which also reports one that does not compile.
      const isObserved = vitest.config.coverage.enabled || inspector.url() !== undefined
      const compiled = isObserved ? undefined : await compileSetup(api, project, setup).catch(() => undefined)
      if (typeof compiled === 'object') return usePool(compiled)
      if (compiled && compiled !== lastReason)
        vitest.logger.error(`Note: ${compiled}, so scripts run in Vitest's own workers, which is slower.`)
      lastReason = compiled
      useWorkers()
    },
    onTestRunEnd(modules, errors, reason) {
      // `vitest list` starts no run, and is not to get the setup module of the last one.
      useWorkers()
      if (errors.length === 0 || reason === 'interrupted') return
      for (const module of modules)
        if (module.project === project) failUnfinished(module, 'its worker died before it had finished')
    },
  })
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
