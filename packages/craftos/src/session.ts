import { performance } from 'node:perf_hooks'
import {
  type CaseInfo,
  excerpt,
  type Host,
  type LineHits,
  type Outcome,
  quote,
  ScriptError,
  showControls,
  toScriptError,
  uniqueNames,
} from '@testscript/runtime'
import { toText } from './bytes.ts'
import { Computer, type ComputerPlan } from './computer.ts'
import type { Coverage } from './coverage.ts'
import type { Answer, Hit } from './records.ts'
import type { TestFile } from './test-file.ts'
import { watchdogAbove } from './watchdog.ts'

/** A short watchdog is meant for cases. A busy machine may need longer than that to start the emulator. */
const LEAST_FOR_START_MS = 4000

export interface SessionPlan {
  file: TestFile
  computer: ComputerPlan
  host: Host
  /** Milliseconds, as the user chose them. */
  timeout: number
  watchdog: number
  coverage: Coverage | undefined
}

/** A computer that has loaded the file, and waits to be told which case to run. */
interface Loaded {
  computer: Computer
  cases: CaseInfo[]
  hasEnded: boolean
}

const keyOf = ({ suite = [], name }: CaseInfo): string => JSON.stringify([...suite, name])

/** Runs the cases of one file on one computer, and on a fresh one whenever that is lost. */
export class Session {
  readonly #plan: SessionPlan
  #watchdog: { limit: number; note?: string }
  #computer: Computer | undefined
  /** Each case's number on the present computer. A loop over `pairs` registers in another order each time. */
  #numbers = new Map<string, number>()
  /** After this case, the rest of the file runs: what follows its call of `run`. */
  #last: string | undefined
  /** By case, over all its attempts, since only the last one is reported. */
  readonly #hits = new Map<string, LineHits>()

  constructor(plan: SessionPlan) {
    this.#plan = plan
    this.#watchdog = watchdogAbove(plan.timeout, plan.watchdog)
  }

  /** Starts a computer, and gives the cases that the file registers there. */
  async open(signal: AbortSignal): Promise<CaseInfo[]> {
    const { computer, cases, hasEnded } = await this.#load(signal)
    this.#computer = computer
    this.#numbers = new Map(cases.map((info, index) => [keyOf(info), index + 1]))
    const last = cases.findLast(({ pending }) => !pending)
    if (last && !hasEnded) this.#last ??= keyOf(last)
    return cases
  }

  async run(info: CaseInfo, signal: AbortSignal): Promise<Outcome> {
    const { file, host } = this.#plan
    let started = performance.now()
    const errors: ScriptError[] = []
    const hits: Hit[][] = []
    try {
      if (!this.#computer || this.#computer.isClosed) await this.open(signal)
      started = performance.now()
      for await (const answer of this.#answers(info, signal)) {
        if (answer.type !== 'result' && answer.type !== 'end') throw new Error(`unexpected "${answer.type}" record`)
        if (answer.failure) errors.push(file.toError(answer.failure, info.line))
        hits.push(answer.hits)
      }
    } catch (error) {
      signal.throwIfAborted()
      errors.push(file.placed(toScriptError(error), info.line))
    }
    const printed = this.#takePrinted(this.#computer)
    const shown = errors.length > 0 || host.verbose
    return {
      verdict: errors.some(({ kind }) => kind === 'timeout') ? 'timeout' : errors.length > 0 ? 'fail' : 'pass',
      errors,
      transcript: shown && printed ? `[printed]\n${host.verbose ? printed : excerpt(printed)}` : '',
      printed: shown ? undefined : printed,
      warnings: this.#watchdog.note ? [this.#watchdog.note] : [],
      updated: [],
      keptAt: host.keepWork ? this.#computer?.disk : undefined,
      coverage: this.#coverageOf(info, hits.flat()),
      duration: performance.now() - started,
    }
  }

  async close(): Promise<void> {
    await this.#computer?.close()
  }

  async *#answers(info: CaseInfo, signal: AbortSignal): AsyncGenerator<Answer> {
    const [computer, number] = [this.#computer, this.#numbers.get(keyOf(info))]
    if (!computer || !number)
      throw new ScriptError('broken', 'the file did not register this case again in a fresh emulator')
    const question = { watchdog: this.#watchdog.limit, signal }
    const answer = await computer.ask({ ...question, command: `${number}`, when: `in the case ${quote(info.name)}` })
    yield answer
    if (answer.type === 'end') {
      await computer.close()
      throw new ScriptError('broken', 'the file ended before this case did')
    }
    if (keyOf(info) !== this.#last) return
    yield await computer.ask({ ...question, command: 'finish', when: 'in the code that follows run()' })
    await computer.close()
  }

  async #load(signal: AbortSignal): Promise<Loaded> {
    const { file, computer: plan, watchdog: chosen } = this.#plan
    const computer = new Computer(plan)
    try {
      const watchdog = this.#watchdog.limit
      await computer.ask({
        when: 'while starting',
        watchdog: watchdog && Math.max(watchdog, LEAST_FOR_START_MS),
        signal,
      })
      const answer = await computer.ask({ when: 'while loading the file', watchdog, signal })
      if (answer.type === 'end' && answer.failure) throw file.toError(answer.failure, 1)
      if (answer.type !== 'ready') throw new ScriptError('broken', NOTHING_RAN)
      this.#watchdog = watchdogAbove(answer.timeout * 1000, chosen)
      const cases = answer.cases.map(({ name, suite, line, pending = false }): CaseInfo => {
        return { name: toText(name), suite: suite.map(toText), line, pending, tier: 'basic' }
      })
      return { computer, cases: uniqueNames(cases), hasEnded: answer.hasEnded }
    } catch (error) {
      await computer.close()
      if (!(error instanceof ScriptError)) throw error
      const printed = this.#takePrinted(computer)
      if (printed) error.message += `\n\n[printed]\n${excerpt(printed)}`
      throw file.placed(error, 1)
    }
  }

  #takePrinted(computer: Computer | undefined): string {
    return showControls(computer?.takePrinted() ?? '').replace(/\n$/, '')
  }

  #coverageOf(info: CaseInfo, hits: Hit[]): LineHits | undefined {
    const { coverage } = this.#plan
    if (!coverage) return undefined
    // The report adds up all cases, so the lines that nothing reaches need travel only once.
    const total = this.#hits.get(keyOf(info)) ?? (this.#hits.size === 0 ? coverage.baseline() : {})
    this.#hits.set(keyOf(info), total)
    coverage.add(total, hits)
    return total
  }
}

const NOTHING_RAN = `the file ended without running a case: it never called run(), or has no it()
End it with testlib.run(). If it is not a test, move it to a subfolder, or list it in craftos.exclude.`
