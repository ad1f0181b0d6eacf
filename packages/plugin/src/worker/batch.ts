import { setMaxListeners } from 'node:events'
import inspector from 'node:inspector'
import {
  type Case,
  type Format,
  type Host,
  type LoadedScript,
  type Outcome,
  readSource,
  Scheduler,
  ScriptError,
} from '@testscript/runtime'
import type { TestContext } from 'vitest'
import { claims } from '../catalog.ts'
import { combineSetups, type Setup } from '../extensions.ts'
import { formatLoader, presumedFormat } from '../formats.ts'
import type { FormatName } from '../options/settings.ts'
import { preparePrograms } from '../programs/index.ts'
import { COVERAGE_KEY, type Provided } from '../provided.ts'
import { hostVariables } from '../variables.ts'
import { saveCompileCache } from './compile-cache.ts'
import { askVite, workerState } from './internals.ts'
import { Reporter } from './report.ts'
import { ScriptFile } from './script-file.ts'

/** The scripts that one worker runs with one set of options, and all that they share. */
export class Batch {
  readonly reporter: Reporter
  /** The script that Vitest took up last. It is done with that one when it takes up the next. */
  lastCollected: string | undefined
  readonly #provided: Provided
  readonly #setups: () => Promise<Setup[]>
  readonly #loadFormat: (name: FormatName) => Promise<Format>
  readonly #files = new Map<string, ScriptFile>()
  readonly #scheduler: Scheduler
  readonly #cancel = new AbortController()
  #host: Promise<Host> | undefined
  #failures = 0

  constructor(provided: Provided, setups: () => Promise<Setup[]>) {
    this.#provided = provided
    this.#setups = setups
    this.#loadFormat = formatLoader(provided.settings)
    this.#scheduler = new Scheduler(provided.concurrency)
    this.reporter = new Reporter(provided)
    setMaxListeners(0, this.#cancel.signal)
    workerState().onCancel(() => this.#cancel.abort())
  }

  /** An update must be reported, so with `--bail` none may be made by a case that Vitest might never reach. */
  get mayRunAhead(): boolean {
    return this.#provided.concurrency !== 1 && !(workerState().config.bail && isUpdating())
  }

  /** The run was cancelled, or is about to bail. */
  get isCancelled(): boolean {
    return this.#cancel.signal.aborted
  }

  /** The outcome of a case, for its test to report. If the run is cancelled first, the test is skipped. */
  async outcomeOf(path: string, each: Case, context: TestContext): Promise<Outcome> {
    try {
      return await this.file(path).outcomeOf(each, context.signal)
    } catch (error) {
      if (this.isCancelled) context.skip('the run was cancelled')
      throw error
    }
  }

  file(path: string): ScriptFile {
    let file = this.#files.get(path)
    if (!file) {
      const { signal } = this.#cancel
      const open = async (): Promise<LoadedScript> => {
        const format = await this.#loadFormat(this.#provided.formatOf[path] ?? presumedFormat(path))
        // An editor may hand over any file that the globs match.
        if (!claims(format, path))
          throw new ScriptError('broken', 'this file has no test header, so it is not run', {
            frames: [{ file: path, line: 1 }],
          })
        const host = await (this.#host ??= this.#createHost())
        return format.load(readSource(path), host, signal)
      }
      file = new ScriptFile(open, {
        scheduler: this.#scheduler,
        signal,
        onEarlyOutcome: (outcome) => this.#countFailure(outcome),
      })
      this.#files.set(path, file)
    }
    return file
  }

  async release(path: string): Promise<void> {
    await this.#files.get(path)?.close()
    this.#files.delete(path)
    saveCompileCache()
  }

  /** Vitest would bail only when it got to the failure, after waiting for every slow script before it. */
  #countFailure({ verdict, errors }: Outcome): void {
    const { bail = 0, retry } = workerState().config
    if (verdict !== 'xfail' && errors.length > 0 && ++this.#failures === bail && !retry) this.#cancel.abort()
  }

  async #createHost(): Promise<Host> {
    const { settings, timeout, verbose, attachTranscripts } = this.#provided
    const { root, env, judge, rejudge, keepWork, conditions } = settings
    const circumstances = { coverage: workerState().providedContext[COVERAGE_KEY], askVite }
    const [programs, setups] = await Promise.all([preparePrograms(settings, circumstances), this.#setups()])
    return {
      root,
      env,
      ...hostVariables(process.env, workerState().config.env),
      judge,
      rejudge,
      writesRecords: workerState().config.snapshotOptions.updateSnapshot !== 'none',
      keepWork,
      programs,
      extensions: combineSetups([{ conditions }, ...setups]),
      // Somebody who stops at a breakpoint takes their time.
      timeout: timeout ?? (inspector.url() === undefined ? undefined : 0),
      update: isUpdating(),
      verbose: verbose || attachTranscripts,
      coverage: workerState().config.coverage.enabled,
      choosesByName: Boolean(workerState().config.testNamePattern),
    }
  }
}

function isUpdating(): boolean {
  return workerState().config.snapshotOptions.updateSnapshot === 'all'
}
