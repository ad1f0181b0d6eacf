import { pathToFileURL } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { shippedFile } from '@testscript/runtime'
import { ForksPoolWorker, type PoolOptions } from 'vitest/node'
import type { ScriptProject } from '../project.ts'

/** Vitest's own kind of worker, which may be started before it is asked for. */
class EarlyWorker extends ForksPoolWorker {
  isAlive = true
  readonly options: PoolOptions
  #started: Promise<void> | undefined

  constructor(options: PoolOptions) {
    super({
      ...options,
      execArgv: [...options.execArgv, `--import=${pathToFileURL(shippedFile('dist/preload.js')).href}`],
    })
    this.options = options
  }

  override start(): Promise<void> {
    return (this.#started ??= super.start().then(() => this.on('exit', () => (this.isAlive = false))))
  }
}

/**
 * Starting a worker is most of the wait between a save and its verdict. So after each run in watch mode one is started
 * for the next. It has run nothing yet, and is as fresh as any other.
 */
export function keepSpareWorker({ vitest, project }: ScriptProject): void {
  let spare: EarlyWorker | undefined
  let lastOptions: PoolOptions | undefined
  const dismiss = async (worker: EarlyWorker | undefined): Promise<void> =>
    worker?.isAlive ? worker.stop() : undefined
  const createPoolWorker = (options: PoolOptions): EarlyWorker => {
    const waiting = spare
    spare = undefined
    lastOptions = options
    const fits = isDeepStrictEqual([waiting?.options.env, waiting?.options.execArgv], [options.env, options.execArgv])
    if (waiting?.isAlive && fits) return waiting
    void dismiss(waiting)
    return new EarlyWorker(options)
  }
  Object.assign(project.config, { pool: 'testscript', poolRunner: { name: 'testscript', createPoolWorker } })

  let isOpen = true
  vitest.config.reporters.push({
    onWatcherStart() {
      if (!spare && lastOptions && isOpen) void (spare = new EarlyWorker(lastOptions)).start()
    },
  })
  vitest.onClose(() => {
    isOpen = false
    return dismiss(spare)
  })
}
