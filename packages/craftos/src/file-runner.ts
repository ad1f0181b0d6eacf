import { randomInt } from 'node:crypto'
import { performance } from 'node:perf_hooks'
import { type HitsByFile, type Host, type Outcome, verdictOf } from '@testscript/runtime/case'
import { ScriptError, toScriptError } from '@testscript/runtime/errors'
import { type CaseInfo, uniqueNames } from '@testscript/runtime/format'
import { excerpt, quote, showControls } from '@testscript/runtime/text'
import { toText } from './bytes.ts'
import { Computer, type ComputerPlan } from './computer.ts'
import type { Coverage } from './coverage.ts'
import type { Headers } from './headers.ts'
import { type CaseLimit, caseLimitOf, watchdogFor } from './limits.ts'
import type { CaseEnd, ComputerReply, Hit, Ready } from './records.ts'
import type { TestFile } from './test-file.ts'

/** A short watchdog is meant for cases. A busy machine may need longer than that to start the emulator. */
const LEAST_FOR_START_MS = 4000

export interface FilePlan {
  file: TestFile
  headers: Headers
  computer: ComputerPlan
  host: Host
  /** Milliseconds, from the options. */
  timeout: number
  watchdog: number | undefined
  coverage: Coverage | undefined
}

const keyOf = ({ suite = [], name }: CaseInfo): string => JSON.stringify([...suite, name])

/** Runs the cases of one file on one computer, and on a fresh one whenever that is lost. */
export class FileRunner {
  readonly #plan: FilePlan
  readonly #seed = randomInt(2 ** 31)
  #computer: Computer | undefined
  /** Each case as the present computer knows it. A loop over `pairs` registers in another order each time. */
  #registered = new Map<string, { number: number; lines: number[] }>()
  /** The limit that the file passes to libtest, in seconds. */
  #ownTimeout: number | undefined
  /** After this case, the rest of the file runs: its `afterAll` hooks, and what follows its call of `run`. */
  #last: string | undefined
  /** By case, over all its attempts, since only the last one is reported. */
  readonly #hits = new Map<string, Hit[]>()

  constructor(plan: FilePlan) {
    this.#plan = plan
  }

  /** Starts a computer, and gives the cases that the file registers there. */
  async open(signal: AbortSignal): Promise<CaseInfo[]> {
    const plan = this.#plan.computer
    this.#computer = new Computer({ ...plan, job: { ...plan.job, seed: this.#seed } })
    const ready = await this.#load(this.#computer, signal)
    const cases = uniqueNames(
      ready.cases.map(({ name, suite, lines, pending = false }): CaseInfo => {
        return { name: toText(name), suite: suite.map(toText), line: lines[0] ?? 1, pending, tier: 'basic' }
      }),
    )
    this.#registered = new Map(
      cases.map((info, index) => [keyOf(info), { number: index + 1, lines: ready.cases[index]?.lines ?? [] }]),
    )
    this.#ownTimeout = ready.timeout
    const last = cases.findLast(({ pending }) => !pending)
    if (last && !ready.hasEnded) this.#last ??= keyOf(last)
    return cases
  }

  async run(info: CaseInfo, signal: AbortSignal): Promise<Outcome> {
    const { file, headers, host } = this.#plan
    const { timeout: header, xfail } = headers.at(this.#registered.get(keyOf(info))?.lines ?? [info.line])
    const limit = caseLimitOf({ flag: host.timeout, header, own: this.#ownTimeout, option: this.#plan.timeout })
    const { note } = watchdogFor(limit.timeout, this.#plan.watchdog)
    let started = performance.now()
    const ends: CaseEnd[] = []
    const errors: ScriptError[] = []
    try {
      if (!this.#computer || this.#computer.isClosed) await this.open(signal)
      started = performance.now()
      await this.#ask(info, limit, signal, ends)
    } catch (error) {
      signal.throwIfAborted()
      errors.push(file.placed(toScriptError(error), info.line))
    }
    const notices = this.#computer?.takeNotices()
    errors.unshift(...file.errorsOf(ends, notices?.crashes ?? [], info.line, limit.hint))
    const skipped = ends[0]?.skipped
    const skipReason = skipped === undefined ? undefined : toText(skipped)
    const printed = showControls(notices?.printed ?? '')
    const shown = errors.length > 0 || host.verbose
    return {
      ...verdictOf({ errors, skipReason }, { file: file.source.path, xfail }),
      transcript: shown && printed ? `[printed]\n${host.verbose ? printed : excerpt(printed)}` : '',
      printed: shown ? undefined : printed,
      warnings: note ? [note] : [],
      updated: [],
      keptAt: host.keepWork ? this.#computer?.disk : undefined,
      coverage: this.#coverageOf(info, [...ends.flatMap(({ hits }) => hits), ...(notices?.hits ?? [])]),
      duration: performance.now() - started,
    }
  }

  async close(): Promise<void> {
    await this.#computer?.close()
  }

  /** Runs a case, and the rest of the file after the last one. `ends` keeps what came before any error. */
  async #ask(info: CaseInfo, { timeout }: CaseLimit, signal: AbortSignal, ends: CaseEnd[]): Promise<void> {
    const [computer, registered] = [this.#computer, this.#registered.get(keyOf(info))]
    if (!computer || !registered) throw new ScriptError('broken', NOT_AGAIN)
    const { limit: watchdog } = watchdogFor(timeout, this.#plan.watchdog)
    const ask = async (word: number | 'finish', when: string): Promise<CaseEnd> => {
      let answer = await computer.ask({ command: `${word} ${timeout / 1000}`, when, watchdog, signal })
      if (answer.type === 'alive') answer = await computer.ask({ when, watchdog, signal })
      if (!isCaseEnd(answer)) throw new Error(`unexpected "${answer.type}" record`)
      ends.push(answer)
      return answer
    }
    const { type, needsFreshEmulator } = await ask(registered.number, `in the case ${quote(info.name)}`)
    const isLast = keyOf(info) === this.#last
    if (isLast && type === 'result') await ask('finish', 'in the code that follows run()')
    if (isLast || needsFreshEmulator || type === 'end') await computer.close()
    if (type === 'end') throw new ScriptError('broken', 'the file ended before this case did')
  }

  async #load(computer: Computer, signal: AbortSignal): Promise<Ready> {
    const { file, headers, host, timeout: option } = this.#plan
    const { timeout, hint } = caseLimitOf({ flag: host.timeout, header: headers.at([]).timeout, option })
    const { limit: watchdog } = watchdogFor(timeout, this.#plan.watchdog)
    try {
      await computer.ask({
        when: 'while starting',
        watchdog: watchdog && Math.max(watchdog, LEAST_FOR_START_MS),
        signal,
      })
      const answer = await computer.ask({ when: 'while loading the file', watchdog, signal })
      if (answer.type === 'ready') return answer
      const [failure] = isCaseEnd(answer) ? answer.failures : []
      throw failure ? file.toError(failure, 1, hint) : new ScriptError('broken', NOTHING_RAN)
    } catch (error) {
      await computer.close()
      if (!(error instanceof ScriptError)) throw error
      const printed = showControls(computer.takeNotices().printed)
      if (printed) error.message += `\n\n[printed]\n${excerpt(printed)}`
      throw file.placed(error, 1)
    }
  }

  #coverageOf(info: CaseInfo, hits: Hit[]): HitsByFile | undefined {
    const { coverage } = this.#plan
    if (!coverage) return undefined
    const total = [...(this.#hits.get(keyOf(info)) ?? []), ...hits]
    this.#hits.set(keyOf(info), total)
    // The report adds up all cases, so what never runs need travel only with the first.
    const [first] = this.#hits.keys()
    return coverage.report(total, first === keyOf(info))
  }
}

function isCaseEnd(answer: ComputerReply): answer is CaseEnd {
  return answer.type === 'result' || answer.type === 'end'
}

const NOT_AGAIN = `the file did not register this case again in a fresh emulator
Its cases must have the same names each time that it is loaded.`

const NOTHING_RAN = `the file ended without running a case: it never called run(), or has no it()
End it with testlib.run(). If it is not a test, move it to a subfolder, or list it in craftos.exclude.`
