import { EventEmitter, setMaxListeners } from 'node:events'
import type { CompiledSetup, Engine } from '@testscript/engine'
import { messageOf } from '@testscript/runtime/errors'
import type * as node from 'vitest/node'
import type { PoolOptions, PoolRunnerInitializer, PoolWorker, WorkerRequest } from 'vitest/node'
import { PROVIDED_KEY, runOptionsOf } from '../../shared/provided.ts'
import { Reporter } from '../../shared/report.ts'
import { hostVariables } from '../../shared/variables.ts'
import type { ScriptProject } from '../script-project.ts'
import { usesReporter } from '../summary.ts'
import type { Engines } from './engines.ts'
import { FileRun, type RunContext } from './file-run.ts'
import type { Specification } from './tasks.ts'

// Vitest hands each script to a "worker" of this pool, which is only an object in the main process. It waits for the
// script's turn in the engine, and tells Vitest what happens. https://vitest.dev/guide/advanced/pool

export const POOL_NAME = 'testscript'
/** How many scripts Vitest is to hand over at once. The scheduler decides how many of them run. */
export const POOL_WORKERS = 160

const METHODS = [
  'onQueued',
  'onCollected',
  'onTaskUpdate',
  'onTaskArtifactRecord',
  'onUserConsoleLog',
  'onCancel',
  'onUnhandledError',
  'getCountOfFailedTests',
]

/** The part of Vitest's experimental API for pools that this Vitest lacks, if any. */
export function missingForPool(api: typeof node, { project, vitest }: ScriptProject): string | undefined {
  if (typeof api.createMethodsRPC !== 'function') return 'createMethodsRPC'
  if (typeof vitest.state.cancelFiles !== 'function') return 'state.cancelFiles'
  const rpc = api.createMethodsRPC(project)
  return METHODS.find((name) => !(name in rpc))
}

/** One run of one project's scripts. It lasts for as long as any of Vitest's workers for it does. */
class ProjectRun {
  workers = 0
  readonly #scripts: ScriptProject
  readonly #context: RunContext
  readonly #engine: Engine
  readonly #method: PoolOptions['method']
  readonly #cancel = new AbortController()
  readonly #stopListening: () => void

  constructor(
    api: typeof node,
    scripts: ScriptProject,
    engine: Engine,
    { project, method, env }: PoolOptions,
    setup: CompiledSetup | undefined,
  ) {
    const { serializedConfig: config, vitest } = project
    const context = project.getProvidedContext()
    const provided = context[PROVIDED_KEY]
    const options = runOptionsOf(provided, config, context)
    this.#scripts = scripts
    this.#method = method
    this.#engine = engine
    const rpc = api.createMethodsRPC(project, { collect: method === 'collect' })
    engine.start(
      { settings: provided.settings, options, setup, variables: hostVariables(env, config.env) },
      ({ error, origin }) =>
        rpc.onUnhandledError(error, origin === 'unhandledRejection' ? 'Unhandled Rejection' : 'Uncaught Exception'),
    )
    const drawsModules = vitest.config.ui || usesReporter(vitest, 'html', 'blob')
    this.#context = {
      project,
      config,
      rpc,
      drawsModules,
      reporter: new Reporter(provided),
      signal: this.#cancel.signal,
    }
    setMaxListeners(0, this.#cancel.signal)
    this.#stopListening = vitest.onCancel(() => {
      this.#cancel.abort()
      this.#engine.cancel()
    })
  }

  async runFile(spec: Specification): Promise<void> {
    const { project, catalog, vitest } = this.#scripts
    const format = catalog.formatNameOf(spec.filepath)
    if (!format) throw new Error(`${spec.filepath} is not a script of the project ${project.name}`)
    const hadTurn = await this.#engine.run({ file: spec.filepath, format }, async (script) => {
      const run = new FileRun(this.#context, spec, script)
      await run.collect()
      if (this.#method === 'run') await run.run()
    })
    if (!hadTurn) vitest.state.cancelFiles([spec as Specification & { testLocations: undefined }], project)
  }

  close(): Promise<void> {
    this.#stopListening()
    this.#cancel.abort()
    return this.#engine.close()
  }
}

/** A project with a setup module has a new pool for each run. */
export function createPool(
  api: typeof node,
  scripts: ScriptProject,
  engines: Engines,
  setup?: CompiledSetup,
): PoolRunnerInitializer {
  let current: ProjectRun | undefined
  const createPoolWorker = (options: PoolOptions): PoolWorker => {
    const run = (current ??= new ProjectRun(api, scripts, engines.take(options.env), options, setup))
    const events = new EventEmitter()
    run.workers++
    // Vitest sends `stop` and then calls it, unless it is in a hurry, when it only calls.
    let hasLeft = false
    const leave = async (): Promise<void> => {
      if (hasLeft) return
      hasLeft = true
      if (--run.workers > 0) return
      current = undefined
      await run.close()
      if (!current) engines.prepareNext(options.env, scripts.settings)
    }
    const respond = async (request: WorkerRequest): Promise<object | undefined> => {
      if (request.type === 'start') return { type: 'started' }
      if (request.type === 'stop') return leave().then(() => ({ type: 'stopped' }))
      if (request.type !== 'run' && request.type !== 'collect') return undefined
      try {
        await Promise.all(request.context.files.map((spec) => run.runFile(spec)))
        return { type: 'testfileFinished' }
      } catch (error) {
        return {
          type: 'testfileFinished',
          error: { name: 'Error', message: messageOf(error), stack: (error as Error).stack },
        }
      }
    }
    return {
      name: POOL_NAME,
      on: (event, listener) => void events.on(event, listener),
      off: (event, listener) => void events.off(event, listener),
      deserialize: (message) => message,
      start: () => Promise.resolve(),
      stop: leave,
      // Vitest takes a pragma in a script's text for the script's own environment, but there it is only data.
      canReuse: () => true,
      send(request) {
        void respond(request).then(
          (response) => response && events.emit('message', { ...response, __vitest_worker_response__: true }),
        )
      },
    }
  }
  return { name: POOL_NAME, createPoolWorker }
}
