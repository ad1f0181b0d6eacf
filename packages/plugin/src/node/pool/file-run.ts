import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import type { Failure, ScriptHandle } from '@testscript/engine'
import type {
  RunnerTask,
  RunnerTaskEventPack,
  RunnerTaskResult,
  RunnerTestCase,
  RunnerTestFile,
  RunnerTestSuite,
  TestError,
} from 'vitest'
import type { createMethodsRPC, TestProject } from 'vitest/node'
import { toVitestError } from '../../shared/failure.ts'
import type { Report, Reporter } from '../../shared/report.ts'
import { allowCodeFrame } from '../internals.ts'
import { addTasks, applyFilters, type Cases, createFile, type RunConfig, type Specification } from './tasks.ts'

/** What the files of one project share in one run. */
export interface RunContext {
  project: TestProject
  config: RunConfig
  /** What a worker would call in the main process. */
  rpc: ReturnType<typeof createMethodsRPC>
  reporter: Reporter
  /** The UI and the HTML report, which may also be made from blobs, look for each file in Vite's graph of modules. */
  drawsModules: boolean
  /** Aborts when the run is cancelled. */
  signal: AbortSignal
}

const CANCELLED = 'The test run was aborted by the user.'

/** Takes one script through what Vitest's runner does to a test file, and tells Vitest of each step as it happens. */
export class FileRun {
  readonly #context: RunContext
  readonly #script: ScriptHandle
  readonly #spec: Specification
  readonly #file: RunnerTestFile
  #cases: Cases = new Map()
  #events: [RunnerTask, RunnerTaskEventPack[1]][] = []

  constructor(context: RunContext, spec: Specification, script: ScriptHandle) {
    this.#context = context
    this.#script = script
    this.#spec = spec
    this.#file = createFile(context.project, context.config, spec.filepath)
  }

  async collect(): Promise<void> {
    const { rpc, config, project, signal } = this.#context
    const file = this.#file
    const started = performance.now()
    const listing = this.#script.list()
    // Vitest ignores changes to an object that it has already seen, so it gets a copy first.
    await Promise.resolve(rpc.onQueued(createFile(project, config, file.filepath)))
    if (this.#context.drawsModules) await project.vite.environments.ssr.moduleGraph.ensureEntryFromUrl(file.filepath)
    const { cases = [], failure } = await listing
    file.collectDuration = performance.now() - started
    this.#cases = addTasks(file, config, cases)
    const lines = applyFilters(file, this.#spec, config, Number.parseInt(project.vitest.version))
    if (failure) this.#failFile(failure)
    else if (signal.aborted && cases.length === 0) file.mode = 'skip'
    else if (lines.length > 0)
      this.#failFile(`No test found in ${file.name} in line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}`)
    else if (cases.length === 0 && !config.passWithNoTests)
      this.#failFile(`No test suite found in file ${file.filepath}`)
    await rpc.onCollected([file])
  }

  async run(): Promise<void> {
    if (this.#file.result) {
      for (const task of descendants(this.#file)) {
        Object.assign(task, { mode: 'skip', result: { state: 'skip' } })
        this.#events.push([task, 'test-finished'])
      }
      this.#events.push([this.#file, 'suite-failed-early'])
    } else await this.#runSuite(this.#file)
    await this.#flush()
  }

  #failFile(reason: Failure | string): void {
    const file = this.#file
    const error = typeof reason === 'string' ? new Error(reason) : toVitestError(reason, '', file.filepath)
    if (typeof reason === 'string') error.stack = `Error: ${reason}`
    file.result = { ...file.result, state: 'fail', errors: [serialize(error)] }
  }

  async #runSuite(suite: RunnerTestSuite): Promise<void> {
    const started = performance.now()
    if (this.#context.signal.aborted) suite.mode = 'skip'
    const isSkipped = suite.mode === 'skip'
    suite.result = { state: isSkipped ? 'skip' : 'run', startTime: Date.now() }
    this.#events.push([suite, 'suite-prepare'])
    if (isSkipped) for (const task of descendants(suite)) task.mode = 'skip'
    else {
      for (const task of suite.tasks) await (task.type === 'suite' ? this.#runSuite(task) : this.#runTest(task))
      const failure = suite === this.#file && (await this.#script.close())
      suite.result.state = suite.tasks.some(({ result }) => result?.state === 'fail') ? 'fail' : 'pass'
      suite.result.duration = performance.now() - started
      if (failure) this.#failFile(failure)
    }
    this.#events.push([suite, 'suite-finished'])
  }

  async #runTest(test: RunnerTestCase): Promise<void> {
    const { config, rpc, signal } = this.#context
    if (signal.aborted) test.mode = 'skip'
    this.#events.push([test, 'test-prepare'])
    if (test.mode === 'run') {
      const started = performance.now()
      const result = await this.#repeat(test)
      result.duration = performance.now() - started
      // This case already counts among those that have failed. Vitest takes a second request as one to stop by force.
      if (config.bail && !signal.aborted && result.state === 'fail' && rpc.getCountOfFailedTests() >= config.bail)
        rpc.onCancel('test-failure')
    }
    this.#events.push([test, 'test-finished'])
  }

  /** Runs a test as often as `repeats` and `retry` say. */
  async #repeat(test: RunnerTestCase): Promise<RunnerTaskResult> {
    const { count = 0, delay = 0, condition } = typeof test.retry === 'object' ? test.retry : { count: test.retry }
    const attempts: object[] = []
    const result: RunnerTaskResult = Object.assign(
      { state: 'run' as const, startTime: Date.now(), retryCount: 0 },
      { attempts },
    )
    test.result = result
    let hasFailed = false
    for (let repeatIndex = 0; repeatIndex <= (test.repeats ?? 0); repeatIndex++) {
      result.repeatCount = repeatIndex
      for (let retryIndex = 0; ; retryIndex++) {
        const [startTime, started] = [Date.now(), performance.now()]
        const { skip, errors: thrown } = await this.#attempt(test)
        const errors = thrown?.map(serialize)
        const state = skip ? 'skip' : errors ? 'fail' : 'pass'
        attempts.push({ state, errors, duration: performance.now() - started, startTime, retryIndex, repeatIndex })
        // A failure that was seen is not lost to a cancellation before the next attempt.
        if (skip && !(this.#context.signal.aborted && result.errors))
          return Object.assign(this.#skip(test, skip.note), { attempts })
        if (skip) return Object.assign(result, { state: 'fail' })
        if (!errors) break
        result.errors = [...(result.errors ?? []), ...errors]
        const isExcluded = condition && !(condition instanceof RegExp && condition.test(errors.at(-1)?.message ?? ''))
        if (retryIndex >= count || isExcluded) {
          hasFailed = true
          break
        }
        result.retryCount = (result.retryCount ?? 0) + 1
        this.#events.push([test, 'test-retried'])
        if (delay > 0) await setTimeout(delay, undefined, { signal: this.#context.signal }).catch(() => {})
      }
    }
    result.state = hasFailed ? 'fail' : 'pass'
    return result
  }

  async #attempt(test: RunnerTestCase): Promise<Pick<Report, 'skip' | 'errors'>> {
    const { rpc, reporter } = this.#context
    const member = this.#cases.get(test)
    if (member?.info.pending) return { skip: { note: undefined } }
    const [result] = await Promise.all([member && this.#script.run(member.index), this.#flush()])
    if (!member || !result) return { skip: { note: CANCELLED } }
    const { log, annotations, ...ending } = reporter.report(test, member.info, result)
    if (log) {
      const content = `${log}\n`
      await Promise.resolve(
        rpc.onUserConsoleLog({ type: 'stdout', content, taskId: test.id, time: Date.now(), size: 1 }),
      )
    }
    for (const annotation of annotations)
      await rpc.onTaskArtifactRecord(test.id, { type: 'internal:annotation', annotation })
    return ending
  }

  #skip(test: RunnerTask, note: string | undefined): RunnerTaskResult {
    test.mode = 'skip'
    return (test.result = Object.assign({ state: 'skip' as const, note }, { pending: true }))
  }

  /** Events are sent when there is something to wait for, so those that come together travel together. */
  #flush(): Promise<void> {
    const events = this.#events
    this.#events = []
    if (events.some(([{ result }]) => result?.errors)) allowCodeFrame(this.#context.project, this.#file.filepath)
    return this.#context.rpc.onTaskUpdate(
      [...new Set(events.map(([task]) => task))].map(({ id, result, meta }) => [id, result, meta]),
      events.map(([{ id }, event]) => [id, event, undefined]),
    )
  }
}

function descendants({ tasks }: RunnerTestSuite): RunnerTask[] {
  return tasks.flatMap((task) => (task.type === 'suite' ? [task, ...descendants(task)] : task))
}

/** Gives an error as a worker sends it. */
function serialize(error: Error): TestError {
  return Object.assign({ name: error.name, message: error.message, stack: error.stack }, error as object)
}
