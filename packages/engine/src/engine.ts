import type { CaseInfo } from '@testscript/runtime/format'
import { type Scheduler, usableCores } from '@testscript/runtime/time'
import pLimit from 'p-limit'
import type { ScriptFile } from './loader.ts'
import { failedResult, type Failure, type Result } from './result.ts'
import type { RunnerReply, RunnerRequest, SharedRun, Unhandled } from './runner/protocol.ts'
import { Runner } from './runner/runner.ts'

/** A runner that is at work for more of its time than this keeps scripts waiting, so it gets help. */
const BUSY = 0.75
/** How many scripts may each have a runner to themselves at once, after the one that they shared has died. */
const MOST_ALONE = 8

/** A script whose turn has come. Each call is to be awaited before the next. */
export interface ScriptHandle {
  /** Its cases, or why it has none. It gives neither once the run is cancelled. */
  list: () => Promise<{ cases?: CaseInfo[]; failure?: Failure }>
  /** Runs the case with this index. It gives nothing if the run is cancelled before the case has a verdict. */
  run: (index: number) => Promise<Result | undefined>
  /** Releases what its cases share, and gives the reason if that fails. It is called for a user who does not. */
  close: () => Promise<Failure | undefined>
}

/**
 * Runs the scripts of one project in small processes, each of which takes many at once. If one dies, each script that it
 * was running is tried again in a process of its own, so only a script that kills its runner fails.
 */
export class Engine {
  /** For the runners themselves, not for scripts. */
  readonly env: NodeJS.ProcessEnv
  readonly #scheduler: Scheduler
  readonly #limitAlone = pLimit(MOST_ALONE)
  readonly #all = new Set<Runner>()
  #shared: Runner[] = []
  #sharedRun: SharedRun | undefined
  #onUnhandled: ((unhandled: Unhandled) => void) | undefined
  #isCancelled = false

  /** An engine serves one run. Several may share one `scheduler`. */
  constructor(scheduler: Scheduler, env: NodeJS.ProcessEnv) {
    this.#scheduler = scheduler
    this.env = env
  }

  /** Starts the first runner before there is a run for it. It runs nothing, and does not keep this process alive. */
  warmUp(settings: SharedRun['settings']): void {
    const runner = this.#sharedRunner()
    runner.send({ type: 'preload', settings })
    runner.hold(false)
  }

  /** Call once, before any script is run. */
  start(sharedRun: SharedRun, onUnhandled: (unhandled: Unhandled) => void): void {
    this.#onUnhandled = onUnhandled
    this.#sharedRun = sharedRun
    for (const runner of this.#all) {
      runner.hold(true)
      runner.send({ type: 'start', sharedRun })
    }
  }

  /** Waits for the script's turn, and lends it to `use`. Returns false if the run is cancelled before that. */
  run(script: ScriptFile, use: (handle: ScriptHandle) => Promise<void>): Promise<boolean> {
    return this.#scheduler.run(async () => {
      if (this.#isCancelled) return false
      await this.#lend(script, use)
      return true
    })
  }

  /** Stops the cases that are running, and starts no more. A case that already has its verdict still gives it. */
  cancel(): void {
    this.#isCancelled = true
    for (const runner of this.#all) runner.send({ type: 'cancel' })
  }

  async close(): Promise<void> {
    this.#isCancelled = true
    await Promise.all([...this.#all].map((runner) => runner.end()))
  }

  async #lend(script: ScriptFile, use: (handle: ScriptHandle) => Promise<void>): Promise<void> {
    const { file } = script
    let runner = this.#sharedRunner()
    let needsClosing = false
    let warning: string | undefined
    let leave: (() => void) | undefined
    runner.files.add(file)

    const ask = async (request: RunnerRequest): Promise<RunnerReply> => {
      if (this.#isCancelled) return {}
      if (!runner.isAlive) {
        // The turn lasts until the script is done with.
        leave ??= await new Promise((admit) => void this.#limitAlone(() => new Promise<void>((end) => admit(end))))
        if (this.#isCancelled) return {}
        runner = this.#startRunner()
      }
      const answer = await runner.ask(request)
      if (!('death' in answer)) return answer
      if (this.#isCancelled) return {}
      if (answer.wasAlone) {
        const message = `the process that ran this script ${answer.death}`
        return { failure: { kind: 'broken', message, frames: [{ file, line: 1 }], once: false, colored: [] } }
      }
      warning = `it was started again, since the process that it shared with other scripts ${answer.death}`
      return ask(request)
    }

    const close = async (): Promise<Failure | undefined> => {
      if (!runner.files.has(file) && !leave) return undefined
      const answer = needsClosing
        ? await runner.ask({ ...script, type: 'close' })
        : runner.send({ type: 'forget', file })
      runner.files.delete(file)
      if (leave) await runner.end().then(leave)
      leave = undefined
      return answer && 'failure' in answer ? answer.failure : undefined
    }

    try {
      await use({
        close,
        async list() {
          const answer = await ask({ ...script, type: 'list' })
          needsClosing = answer.closesAtOnce === false
          return answer
        },
        async run(index) {
          const { failure, result = failure && failedResult(failure) } = await ask({ ...script, type: 'run', index })
          if (warning) result?.warnings.push(warning)
          warning = undefined
          return result
        },
      })
    } finally {
      await close()
    }
  }

  /** The runner with the fewest scripts. There is one more, up to one for each core, whenever all are busy. */
  #sharedRunner(): Runner {
    const shared = (this.#shared = this.#shared.filter(({ isAlive }) => isAlive))
    if (shared.length < usableCores() && shared.every(({ load }) => load > BUSY)) shared.push(this.#startRunner())
    return shared.reduce((best, each) => (each.files.size < best.files.size ? each : best))
  }

  #startRunner(): Runner {
    const runner = new Runner(this.env, (unhandled) => this.#onUnhandled?.(unhandled))
    if (this.#sharedRun) runner.send({ type: 'start', sharedRun: this.#sharedRun })
    this.#all.add(runner)
    return runner
  }
}
