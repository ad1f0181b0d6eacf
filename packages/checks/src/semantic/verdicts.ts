import { createHash } from 'node:crypto'
import path from 'node:path'
import {
  judgeClaim,
  type JudgeRequest,
  MOST_AT_ONCE,
  oneLine,
  prejudge,
  ToolFailure,
  type Verdict,
} from '@testscript/ai'
import type { CaseRun, Host, JudgeOption } from '@testscript/runtime/case'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { withSlashes } from '@testscript/runtime/files'
import { platform } from '@testscript/runtime/process'
import { quote, quoteRegExp } from '@testscript/runtime/text'
import pLimit from 'p-limit'
import { isSameCheck, isSameQuestion, mergeRecords, nameChecks, type Used } from './merge.ts'
import { changeRecords, readRecords, recordFileOf, type VerdictRecord } from './records.ts'

/** A semantic check that is about to be evaluated. */
export interface SemanticCheck {
  line: number
  claim: string
  /** What messages call the text, such as `stdout`. */
  source: string
  bytes: Buffer
  /** A second text that the claim may speak of. */
  reference?: { name: string; bytes: Buffer }
  /** The verdict that passes. */
  wanted: boolean
}

/** Dozens of scripts in one process may be waiting for the judge, so only a few ask at once. */
const limitJudges = pLimit(MOST_AT_ONCE)

/**
 * What the judge has said in this run, by record file and question. A retry or the rehearsal of an update gets the same
 * answer, even if records are not written or not replayed, so retrying cannot turn a failed check into a pass. The key is
 * the host's map of programs, since every copy of a run's host shares that object.
 */
const answers = new WeakMap<Host['programs'], Map<string, JudgeAnswer>>()

type JudgeAnswer = Pick<VerdictRecord, 'verdict' | 'reason' | 'judge' | 'model'>

/** The semantic checks of one run of one script: it replays or asks, and saves the records when the run finishes. */
export class Verdicts {
  readonly #run: CaseRun
  readonly #file: string
  readonly #shell: string | undefined
  readonly #listChecks: () => [line: number, text: string][]
  readonly #used: Used[] = []
  #names: Map<number, string> | undefined
  #recorded: VerdictRecord[] | undefined
  #asking: Promise<unknown> | undefined

  /** `listChecks` gives the text of every line that may be a semantic check, whether or not it is going to run. */
  constructor(run: CaseRun, listChecks: () => [line: number, text: string][], shell?: string) {
    this.#run = run
    this.#file = recordFileOf(run.at.file)
    this.#shell = shell
    this.#listChecks = listChecks
    const { judge, writesRecords = true } = run.host
    if (judge && writesRecords) run.onFinish(() => this.#save())
  }

  /** Throws `unmet` if the verdict is not the one wanted, and `broken` if none can be had. */
  async check(check: SemanticCheck): Promise<void> {
    const { reference } = check
    const { judge, rejudge, skipsJudging } = this.#run.host
    if (skipsJudging) return
    if (rejudge && !judge)
      throw new ScriptError('setup', 'rejudge needs a judge: pass --judge, or set the option judge')
    const problem = reference && prejudge(`the reference ${reference.name}`, reference.bytes)
    if (problem)
      throw new ScriptError(
        'broken',
        `cannot judge: ${problem instanceof ToolFailure ? problem.message : problem.reason}`,
      )
    const settled = prejudge(check.source, check.bytes)
    if (settled instanceof ToolFailure) throw new ScriptError('broken', `cannot judge: ${settled.message}`)
    const { verdict, reason, origin } = settled ? { ...settled, origin: 'not sent' } : await this.#decide(check)
    const said = oneLine(reason, 1000)
    this.#run.log.line(`[${verdict}, ${origin}: ${said}]`)
    if (verdict === check.wanted) return
    const outcome = verdict ? `true of ${check.source}, but was expected to be false` : `false of ${check.source}`
    throw new ScriptError(
      'unmet',
      `the claim ${quote(check.claim)} is ${outcome}${origin === 'replayed' ? ' (as recorded)' : ''}: ${said}`,
    )
  }

  get #checks(): Map<number, string> {
    return (this.#names ??= nameChecks(this.#listChecks()))
  }

  async #decide({ line, source, wanted, ...given }: SemanticCheck): Promise<Verdict & { origin: string }> {
    const { judge, rejudge, programs } = this.#run.host
    const [claim, text] = [this.#mask(given.claim), this.#mask(given.bytes.toString())]
    // Git may check a reference out with either kind of line end.
    const reference =
      given.reference && this.#mask(new TextDecoder().decode(given.reference.bytes)).replaceAll('\r\n', '\n')
    // No text that is judged holds a NUL, so a text with a reference never has the hash of one without.
    const sha256 = createHash('sha256')
      .update(reference === undefined ? text : `${text}\0${reference}`)
      .digest('hex')
    const key = { check: this.#checks.get(line) ?? claim, shell: this.#shell, claim, sha256 }
    // Read even if all is to be judged afresh, so that a damaged file costs no call.
    const recorded = (this.#recorded ??= readRecords(this.#file))
    const fitting = rejudge ? [] : recorded.filter((each) => isSameQuestion(each, key))
    const found = fitting.find((each) => isSameCheck(each, key)) ?? fitting[0]
    const said = answers.get(programs) ?? new Map<string, JudgeAnswer>()
    answers.set(programs, said)
    const question = JSON.stringify([this.#file, claim, sha256])
    const answer = found ?? (judge && (said.get(question) ?? (await this.#ask(judge, { claim, text, reference }))))
    if (!answer) {
      const changed = recorded.some((each) => isSameCheck(each, key) && each.claim === claim)
      throw missingRecord(claim, changed ? `${source}${given.reference ? ' or its reference' : ''}` : undefined)
    }
    if (!found) said.set(question, answer)
    this.#used.push({ record: { ...answer, ...key }, met: answer.verdict === wanted, fresh: !found })
    return { ...answer, origin: found ? 'replayed' : 'judged' }
  }

  /** Hides the paths that differ from run to run, and from one checkout to the next. */
  #mask(text: string): string {
    const { scope, host } = this.#run
    const root = new RegExp(`(?<![\\w.-])${quoteRegExp(withSlashes(host.root))}(?![\\w-])`, 'g')
    const masked = platform.replacePath(this.#run.mask(text), scope.directory, '$SCRATCH')
    if (host.root === '/') return masked
    // This only respells the path, so that a verdict that was recorded on one system holds on the others.
    return platform.replacePath(masked, host.root, withSlashes(host.root)).replace(root, () => '$PROJECT_ROOT')
  }

  async #ask(option: JudgeOption, request: JudgeRequest): Promise<JudgeAnswer> {
    const { scope, host } = this.#run
    // Without its arguments, which may hold a key.
    const name = option === 'claude' ? option : path.basename(option.command[0] ?? '')
    const ask = (): ReturnType<typeof judgeClaim> => {
      const asking = judgeClaim({ option, name, cwd: host.root }, request, scope.signal)
      this.#asking = asking
      return asking
    }
    const answer = await scope.deadline.excluding(() => limitJudges(ask))
    if (answer instanceof ToolFailure) throw new ScriptError('broken', `the judge gave no verdict: ${answer.message}`)
    return { ...answer, judge: name }
  }

  async #save(): Promise<void> {
    // After a cancellation, the judge may still be on its way out.
    await this.#asking
    const run = this.#run
    // A damaged file has failed the run already, and is not reported twice.
    const prunes = run.host.update && run.reachedEnd && (this.#recorded !== undefined || run.errors.length === 0)
    if (!prunes && this.#used.length === 0) return
    const present = prunes ? new Set(this.#checks.values()) : undefined
    const name = path.basename(this.#file)
    try {
      if (await changeRecords(this.#file, (records) => mergeRecords(records, this.#used, present)))
        run.updated.push(name)
    } catch (error) {
      if (error instanceof ScriptError) throw error
      // A live judge's verdict stands in a read-only checkout too, unless recording was the purpose.
      const message = `cannot record verdicts in ${name}: ${messageOf(error)}`
      if (run.host.update) throw new ScriptError('broken', message)
      run.warn(message)
    }
  }
}

function missingRecord(claim: string, changed: string | undefined): ScriptError {
  const lines = [
    `no recorded verdict for ${quote(claim)}${changed ? `: ${changed} has changed since it was judged` : ''}`,
    "To judge and record it, run vitest-testscript with --judge claude (or any command), or set the plugin's option judge: 'claude'.",
    "To leave this tier out, pass --no-semantic to vitest-testscript, or --tags-filter='!semantic' to vitest.",
  ]
  return new ScriptError('broken', lines.join('\n'))
}
