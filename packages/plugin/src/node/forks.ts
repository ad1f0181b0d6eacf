import { EventEmitter } from 'node:events'
import type * as node from 'vitest/node'
import type { PoolOptions, PoolWorker, WorkerRequest, WorkerResponse } from 'vitest/node'

type FilesRequest = Extract<WorkerRequest, { type: 'run' | 'collect' }>

/** In a script, `@vitest-environment` and `@module-tag` are data. */
const environment = { name: 'node', options: null }

/**
 * One of Vitest's own forks. With `--maxWorkers=1`, Vitest hands it all scripts in one request, and would drop the rest if it
 * died. So they are passed on one by one, and a fork that dies is replaced.
 */
export class ScriptFork implements PoolWorker {
  readonly name: string
  readonly cacheFs = true
  readonly #create: () => PoolWorker
  readonly #options: PoolOptions
  readonly #inspects: boolean
  readonly #events = new EventEmitter()
  #fork: PoolWorker
  #greeting: WorkerRequest | undefined
  #current: FilesRequest | undefined
  #waiting: FilesRequest[] = []
  #isReplaced = false
  #stopListening: (() => void) | undefined

  /** `inspects` says whether `--inspect` is meant for the fork itself. */
  constructor({ ForksPoolWorker }: typeof node, name: string, options: PoolOptions, inspects: boolean) {
    this.name = name
    this.#options = options
    this.#inspects = inspects
    this.#create = () => new ForksPoolWorker(options)
    this.#fork = this.#create()
  }

  on(event: string, listener: (argument: unknown) => void): void {
    this.#events.on(event, listener)
  }

  off(event: string, listener: (argument: unknown) => void): void {
    this.#events.off(event, listener)
  }

  deserialize(data: unknown): unknown {
    return this.#fork.deserialize(data)
  }

  async start(): Promise<void> {
    const { project } = this.#options
    this.#stopListening ??= project.vitest.onCancel(() => {
      const files = this.#waiting.splice(0).flatMap(({ context }) => context.files)
      project.vitest.state.cancelFiles(files, project)
    })
    const fork = this.#fork
    await fork.start()
    fork.on('message', (message: unknown) => this.#receive(message))
    for (const event of ['error', 'exit']) {
      fork.on(event, (...details: unknown[]) => {
        if (fork !== this.#fork) return
        if (this.#waiting.length > 0 && this.#current) void this.#replace()
        else if (this.#events.listenerCount(event) > 0) this.#events.emit(event, ...details)
      })
    }
  }

  stop(): Promise<void> {
    this.#waiting = []
    this.#stopListening?.()
    return this.#fork.stop()
  }

  send(request: WorkerRequest): void {
    if (request.type === 'start') {
      const { config } = request.context
      const inspector = { ...config.inspector, enabled: this.#inspects }
      this.#greeting = { ...request, context: { ...request.context, environment, config: { ...config, inspector } } }
      this.#fork.send(this.#greeting)
    } else if (request.type === 'run' || request.type === 'collect') {
      this.#waiting = request.context.files.map((file) => ({
        ...request,
        context: { ...request.context, environment, files: [{ ...file, fileTags: [] }] },
      }))
      this.#sendNext()
    } else this.#fork.send(request)
  }

  #sendNext(): void {
    this.#current = this.#waiting.shift()
    if (this.#current) this.#fork.send(this.#current)
    else this.#events.emit('message', { __vitest_worker_response__: true, type: 'testfileFinished' })
  }

  #receive(message: unknown): void {
    const response = this.deserialize(message) as WorkerResponse | undefined
    const isDue = response?.type === 'started' ? this.#isReplaced : response?.type === 'testfileFinished'
    if (!isDue) return void this.#events.emit('message', message)
    if (response?.error) this.#options.project.vitest.state.catchError(response.error, 'Test Run Error')
    this.#sendNext()
  }

  async #replace(): Promise<void> {
    const file = this.#current?.context.files[0]?.filepath
    const error = new Error(`The worker that ran ${file} exited unexpectedly`)
    this.#options.project.vitest.state.catchError(error, 'Unhandled Error')
    this.#current = undefined
    this.#isReplaced = true
    this.#fork = this.#create()
    await this.start()
    if (this.#greeting) this.#fork.send(this.#greeting)
  }
}
