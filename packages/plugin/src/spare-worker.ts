import { pathToFileURL } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { shippedFile } from '@testscript/runtime'
import { ForksPoolWorker, type PoolOptions, type TestProject } from 'vitest/node'
import { projectCache } from '@testscript/programs'
import { expectedWorkerOptions, holdOpen } from './internals.ts'

/** Vitest's own kind of worker, which may be started before it is asked for. */
class EarlyWorker extends ForksPoolWorker {
  isAlive = true
  readonly options: PoolOptions
  #started: Promise<void> | undefined

  constructor(options: PoolOptions) {
    const { config, vitest } = options.project
    const preload = pathToFileURL(shippedFile('dist/preload.js'))
    // V8 counts nothing in code that comes from its cache.
    const cache = vitest.config.coverage.enabled ? undefined : projectCache(config.root)
    if (cache) preload.searchParams.set('cache', `${cache}/compiled`)
    super({ ...options, execArgv: [...options.execArgv, `--import=${preload.href}`] })
    this.options = options
  }

  override start(): Promise<void> {
    return (this.#started ??= super.start().then(() => {
      for (const event of ['exit', 'error']) this.on(event, () => (this.isAlive = false))
    }))
  }
}

/**
 * Starting a worker is most of the wait for a first verdict. So one is started while Vitest is still looking for test
 * files and, in watch mode, after each run. It has run nothing yet, and is as fresh as any other. If Vitest then asks for
 * other flags or variables, it gets a new worker.
 */
export function keepSpareWorker(project: TestProject, { startNow }: { startNow: boolean }): void {
  const { vitest } = project
  let spare: EarlyWorker | undefined
  let expected = expectedWorkerOptions(project)
  let isOpen = true
  const startSpare = (): void => {
    if (spare || !isOpen) return
    void (spare = new EarlyWorker(expected)).start()
    holdOpen(spare, false)
  }
  const takeSpare = (): EarlyWorker | undefined => {
    const waiting = spare?.isAlive ? spare : undefined
    spare = undefined
    if (waiting) holdOpen(waiting, true)
    return waiting
  }
  const createPoolWorker = (options: PoolOptions): EarlyWorker => {
    const waiting = takeSpare()
    expected = options
    const fits = isDeepStrictEqual([waiting?.options.env, waiting?.options.execArgv], [options.env, options.execArgv])
    if (waiting && fits) return waiting
    void waiting?.stop()
    return new EarlyWorker(options)
  }
  Object.assign(project.config, { pool: 'testscript', poolRunner: { name: 'testscript', createPoolWorker } })
  if (vitest.config.watch) vitest.config.reporters.push({ onWatcherStart: startSpare })
  vitest.onClose(() => {
    isOpen = false
    return takeSpare()?.stop()
  })
  // A worker must inherit all that a `globalSetup` changes in this process, such as its umask.
  const hasGlobalSetup = [vitest, ...vitest.projects].some(({ config }) => config.globalSetup.length > 0)
  if (startNow && !hasGlobalSetup) startSpare()
}
