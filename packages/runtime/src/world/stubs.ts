import { setTimeout as sleep } from 'node:timers/promises'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { realPathOf } from '../files.ts'
import type { Caller, StubChannel } from '../platform/stubs/channel.ts'
import { openStubChannel } from '../platform/stubs/index.ts'
import { quote } from '../report/excerpt.ts'
import { didYouMean } from '../report/suggest.ts'
import type { CalledOptions, StubCall, StubOptions } from '../script/world-api.ts'
import {
  checkArrivals,
  checkDelay,
  checkRange,
  listing,
  takeRule,
  type TextPattern,
  toTextPattern,
  Unexpected,
} from './answers.ts'

type WithPattern<Options> = Omit<Options, 'pattern'> & { pattern?: TextPattern | string }

interface Rule extends Omit<StubOptions, 'pattern'> {
  pattern: TextPattern | undefined
}

/** What stubs need of their script. */
interface StubOwner {
  run: CaseRun
  quoteWord: (word: string) => string
  sources: Map<string, () => Buffer>
}

export function checkStub(program: string, { exit, delay }: Pick<StubOptions, 'exit' | 'delay'>): void {
  if (/^\.{0,2}$|[/\\\0]/.test(program))
    throw new ScriptError('broken', `a stub takes the name of a program, with no folder, not ${quote(program)}`)
  checkRange('an exit status', exit, 0, 255)
  checkDelay(delay)
}

/** The programs that a script has replaced, and the calls that they have received. */
export class Stubs {
  /** It goes first on the `PATH` of every program that the script starts. */
  readonly directory: string
  readonly #owner: StubOwner
  readonly #rules = new Map<string, Rule[]>()
  readonly #calls: StubCall[] = []
  readonly #unexpected: Unexpected
  #channel: StubChannel | undefined
  #input: Buffer | undefined

  constructor(owner: StubOwner) {
    this.#owner = owner
    this.directory = owner.run.scope.mkdir('stubs')
    this.#unexpected = new Unexpected(owner.run, () => this.#arrived())
    owner.run.onFinish(() => this.#channel?.close())
  }

  add(program: string, options: WithPattern<StubOptions>): void {
    checkStub(program, options)
    for (const output of [options.stdout ?? '', options.stderr ?? ''])
      if (typeof output !== 'string' && !ArrayBuffer.isView(output))
        throw new ScriptError('broken', `a stub prints text or bytes, not a value of type ${typeof output}`)
    const rule = { ...options, pattern: toTextPattern(options.pattern) }
    this.#channel ??= this.#open()
    if (!this.#rules.has(program)) {
      this.#channel.install(program)
      this.#rules.set(program, [])
    }
    this.#rules.get(program)?.push(rule)
  }

  /** `dir` must be absolute. */
  check(program: string, { pattern: given, dir, count }: WithPattern<CalledOptions>): StubCall[] {
    if (!this.#rules.has(program)) {
      const hint = didYouMean(program, this.#rules.keys())
      throw new ScriptError('broken', `${program} has no stub, so its calls are not recorded${hint}`)
    }
    const pattern = toTextPattern(given)
    const place = dir && realPathOf(dir)
    const found = this.#calls.filter(
      (call) => call.program === program && matches(pattern, call) && (place === undefined || call.cwd === place),
    )
    const what = `call of ${program}${pattern ? ` matching ${quote(pattern.source)}` : ''}${dir ? ` in ${dir}` : ''}`
    checkArrivals(what, found.length, count, () => this.#arrived(dir !== undefined))
    return found
  }

  #open(): StubChannel {
    const { run } = this.#owner
    const { scope } = run
    scope.signal.throwIfAborted()
    this.#owner.sources.set('calls', () => Buffer.from(this.#calls.map((call) => `${this.#lineOf(call)}\n`).join('')))
    this.#owner.sources.set('call-input', () => {
      if (this.#input) return this.#input
      throw new ScriptError('broken', 'there is no call-input: no stub with -stdin has been called')
    })
    const abort = (error: unknown): void => scope.abort(error)
    const directories = { bin: this.directory, scratch: scope.mkdir('stub-calls') }
    return openStubChannel(directories, (caller) => void this.#answer(caller).catch(abort), abort)
  }

  async #answer(caller: Caller): Promise<void> {
    const { program, args, cwd } = caller
    const call = { program, args, cwd: realPathOf(cwd) }
    this.#calls.push(call)
    this.#owner.run.log.line(`[call] ${this.#lineOf(call)}`)
    const rules = this.#rules.get(program) ?? []
    const rule = takeRule(rules, ({ pattern }) => matches(pattern, call)) ?? this.#refuse(call, rules)
    if (rule.stdin) this.#input = await caller.readInput()
    if (rule.delay) await sleep(rule.delay, undefined, { signal: this.#owner.run.scope.signal })
    const { exit = 0, stdout = '', stderr = '' } = rule
    caller.finish({ exit, stdout: Buffer.from(stdout), stderr: Buffer.from(stderr) })
  }

  #refuse(call: StubCall, rules: Rule[]): Rule {
    const message = `no stub matches the call: ${this.#lineOf(call)}`
    const patterns = rules.map(({ pattern }) => pattern?.source ?? '')
    this.#unexpected.report(`${message}\n${listing(`patterns left for ${call.program}`, patterns)}`)
    return { pattern: undefined, exit: 127, stderr: `${message}\n` }
  }

  #lineOf({ program, args }: StubCall): string {
    return [program, ...args].map((word) => this.#owner.quoteWord(word)).join(' ')
  }

  #arrived(withPlaces = false): string {
    const lines = this.#calls.map((call) => this.#lineOf(call) + (withPlaces ? `  # in ${call.cwd}` : ''))
    return listing('calls', lines)
  }
}

function matches(pattern: TextPattern | undefined, { args }: StubCall): boolean {
  return pattern?.test(args.join(' ')) ?? true
}
