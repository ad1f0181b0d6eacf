import { setMaxListeners } from 'node:events'
import { type Format, type Host, type LoadedScript, type Outcome, readSource, Scheduler } from '@testscript/runtime'
import { combineSetups, type Setup } from '../extensions.ts'
import { formatByExtension, formatLoader } from '../formats.ts'
import type { FormatName } from '../options/settings.ts'
import { preparePrograms } from '../programs/index.ts'
import type { Provided } from '../provided.ts'
import { workerState } from './internals.ts'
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

  file(path: string): ScriptFile {
    let file = this.#files.get(path)
    if (!file) {
      const { signal } = this.#cancel
      const open = async (): Promise<LoadedScript> => {
        const format = await this.#loadFormat(this.#provided.formatOf[path] ?? formatByExtension(path) ?? 'txtar')
        const host = await (this.#host ??= this.#createHost())
        return format.load(readSource(path), host, signal)
      }
      file = new ScriptFile(open, {
        scheduler: this.#scheduler,
        signal,
        shouldStop: (outcome) => this.#hasBailed(outcome),
      })
      this.#files.set(path, file)
    }
    return file
  }

  async release(path: string): Promise<void> {
    await this.#files.get(path)?.close()
    this.#files.delete(path)
  }

  #hasBailed(outcome: Outcome | undefined): boolean {
    const { bail = 0, retry } = workerState().config
    if (outcome && outcome.verdict !== 'xfail' && outcome.errors.length > 0) this.#failures++
    return bail > 0 && !retry && this.#failures >= bail
  }

  async #createHost(): Promise<Host> {
    const { settings, timeout, verbose, attachTranscripts } = this.#provided
    const { root, env, judge, keepWork, conditions } = settings
    const [programs, setups] = await Promise.all([preparePrograms(settings), this.#setups()])
    return {
      root,
      env,
      judge,
      keepWork,
      programs,
      extensions: combineSetups([{ conditions }, ...setups]),
      timeout,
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
