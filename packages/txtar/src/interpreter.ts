import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { Verdicts } from '@testscript/checks'
import type { CaseRun } from '@testscript/runtime/case'
import { type Location, ScriptError, toScriptError } from '@testscript/runtime/errors'
import { EarlyEnd } from '@testscript/runtime/script'
import { findCondition } from './conditions.ts'
import type { Dialect } from './dialects/dialect.ts'
import { DIALECTS } from './dialects/index.ts'
import { resolveCall, type Vocabulary, warningsOf } from './dispatch.ts'
import { type Document, hasCommand, listChecks, parseDocument } from './document.ts'
import { readIncluded } from './includes.ts'
import { readCall, readCondition, splitConditions, type Token } from './line.ts'
import type { TxtarSettings } from './options.ts'
import { outputOrderFor } from './output-order.ts'
import { guardPaths } from './path-guard.ts'
import { TxtarScript } from './script.ts'
import { headerWarnings } from './shell-habits.ts'

/** Built-ins need no event loop, so a long script must hand it over now and then, for the sake of the others. */
const LINES_BETWEEN_YIELDS = 100

/** A script with the documents that its lines come from: its own, and those that it includes. */
export class InterpretedScript extends TxtarScript {
  declare readonly dialect: Dialect
  readonly options: TxtarSettings
  readonly lines: string[]
  readonly verdicts: Verdicts
  /** Whether a line may read the source `output`. Keeping its order costs time. */
  readonly mayReadOutput: boolean
  readonly #document: Document
  /** The documents whose lines are running, innermost last. */
  readonly #open: Document[]

  constructor(run: CaseRun, options: TxtarSettings, document: Document) {
    const dialect = DIALECTS[options.dialect]
    super(run, dialect, document.callsModel)
    this.options = options
    this.lines = document.lines
    this.#document = document
    this.#open = [document]
    this.verdicts = new Verdicts(run, () => listChecks(document, dialect))
    const hasCode = run.host.extensions.commands.size > 0 || document.included.size > 0
    this.mayReadOutput = hasCode || document.lines.some((line) => /(?<!waitfor) output\b/.test(line))
    const allLines = [document, ...document.included.values()].flatMap((each) => each?.lines ?? [])
    if (allLines.some((line) => /^[^#]*\bstub\s/.test(line))) this.prepareStubs()
  }

  /** Call before each line. */
  enterLine(document: Document, line: number): void {
    const all = [this.#document, ...this.#document.included.values()]
    const before = all.slice(0, Math.max(0, all.indexOf(document)))
    this.runningLine = before.reduce((sum, each) => sum + (each?.lines.length ?? 0), line)
  }

  mayInclude(file: string): boolean {
    const target = path.resolve(this.#folder, file)
    return this.#open.some(({ source, included }) => source.path === target || included.has(target))
  }

  override async include(file: string): Promise<void> {
    const target = path.resolve(this.#folder, file)
    if (this.#open.some(({ source }) => source.path === target)) this.usage(`${file} includes itself`)
    const document =
      this.#document.included.get(target) ?? parseDocument(readIncluded(target), this.dialect, this.run.host.root)
    // A file of sections alone is a fine thing to include.
    const [problem] = document.problems.filter(({ line }) => line > 0)
    if (problem)
      throw new ScriptError('broken', problem.message, { frames: [{ file: target, line: problem.line }, this.run.at] })
    this.sections.unpack(document.sections, { from: target, mustBeUnique: this.options.requireUniqueNames })
    await this.runNested(document)
  }

  /** Runs the lines of another document as a part of the current one. */
  async runNested(document: Document): Promise<void> {
    const { negated } = this
    this.#open.push(document)
    try {
      await runLines(this, document, true)
    } finally {
      this.#open.pop()
      this.negated = negated
    }
  }

  protected override async callBuiltin(name: string, args: string[]): Promise<void> {
    const { negated } = this
    // The `!` belongs to the custom command that is calling, whose result is negated afterwards.
    this.negated = false
    try {
      await this.dialect.commands.get(name)?.run(this, args)
    } finally {
      this.negated = negated
    }
  }

  /** The folder of the file whose lines are running. */
  get #folder(): string {
    return path.dirname(this.#open.at(-1)?.source.path ?? this.file)
  }

  override ownVariable(name: string): string | undefined {
    if (this.variables.has(name)) return this.variables.get(name)
    return name === 'EXPECTED' ? this.expectedDir : name === 'SCRIPT_DIR' ? this.#folder : super.ownVariable(name)
  }
}

/** Runs a script from unpacking to its last line. */
export async function interpret(script: InterpretedScript, document: Document): Promise<void> {
  const { run, options } = script
  if (run.refuse(document.problems)) return
  for (const { message, line } of headerWarnings(document.lines)) run.warn(message, line)
  script.sections.unpack(document.sections, { mustBeUnique: options.requireUniqueNames })
  script.applyEnvOption()
  try {
    await script.runHooks()
    if (run.host.verbose) script.logVariables(run.preamble)
    await runLines(script, document, false)
    run.reachedEnd = true
  } catch (error) {
    if (!(error instanceof EarlyEnd)) throw error
  }
}

/**
 * Runs the lines of a document. While those of one that `isNested` run, the case stays at the line that called for them,
 * and a failure names both places.
 */
async function runLines(script: InterpretedScript, document: Document, isNested: boolean): Promise<void> {
  const { run, dialect, options } = script
  const { lines } = document
  const vocabulary = { ...run.host, dialect, requireExplicitExec: options.requireExplicitExec }
  const outer = run.at
  for (const [index, text] of lines.entries()) {
    if (index % LINES_BETWEEN_YIELDS === LINES_BETWEEN_YIELDS - 1) await setImmediate()
    run.scope.deadline.check()
    script.signal.throwIfAborted()
    // A call or a request that nothing expected has failed the script.
    if (run.errors.length > 0 && !options.continueOnError) return
    if (text.startsWith('#')) {
      run.log.startPhase(text.trimEnd())
      script.outputIsInPhase = false
    }
    if (!hasCommand(text)) continue
    const at = { file: document.source.path, line: index + 1, column: text.search(/[^ \t]/) + 1 }
    if (!isNested) run.at = at
    script.enterLine(document, at.line)
    // What comes after a nested document may read any source.
    if (script.mayReadOutput) script.outputOrder = isNested ? 'arrival' : outputOrderFor(lines, index, vocabulary)
    run.log.line(`> ${text.trim()}`)
    let tokens: Token[] = []
    try {
      tokens = dialect.tokenize(text)
      await runLine(script, tokens, vocabulary, at)
    } catch (thrown) {
      if (thrown instanceof EarlyEnd || script.signal.aborted) throw thrown
      const error = toScriptError(thrown)
      const hint = error.kind !== 'setup' && (dialect.hint?.(tokens) ?? patternHint(script, tokens))
      if (hint) error.message += `\nhint: ${hint}`
      if (isNested && error.kind !== 'setup')
        error.frames = [...new Set([...error.frames.filter((each) => each !== outer), at, outer])]
      if (!options.continueOnError) throw error
      run.fail(error)
    }
  }
}

/** A variable's value is part of the pattern, which goes unnoticed until it holds a character such as `+`. */
function patternHint(script: InterpretedScript, tokens: Token[]): string | undefined {
  const texts = tokens.map(({ pieces }) => pieces.map(({ text, quoted }) => (quoted ? ' ' : text)).join(''))
  const start = texts.findIndex((text) => /^(stdout|stderr|ttyout|grep|capture|waitfor|see|called)$/.test(text))
  const names =
    start < 0
      ? []
      : [
          ...texts
            .slice(start)
            .join(' ')
            .matchAll(/\$(?:(\w+)|\{(\w+)\})/g),
        ].map((match) => match[1] ?? match[2])
  const name = names.find((each) => /[\\+*?()|[\]{}^$]/.test(script.getEnv(each ?? '') ?? ''))
  return (
    name && `$${name} holds characters that mean something in a pattern; to match them as text, write \${${name}@R}`
  )
}

async function runLine(
  script: InterpretedScript,
  tokens: Token[],
  vocabulary: Vocabulary,
  at: Location,
): Promise<void> {
  const { run, dialect } = script
  const { conditions, rest } = splitConditions(dialect.expandWords(tokens, script))
  // A last condition with no command after it is an error whether it holds or not.
  for (const word of rest.length > 0 ? conditions : conditions.slice(0, -1)) {
    const { name, wanted } = readCondition(word)
    if ((await findCondition(name, dialect, vocabulary.extensions)(script)) !== wanted) return
  }
  const call = readCall(rest)
  at.column = rest[0]?.token.column
  for (const warning of warningsOf(call, vocabulary)) run.warn(warning)
  const command = resolveCall(call, vocabulary)
  if (!command.builtin?.pacesItself) await script.terminals.rest()
  await guardPaths(script, call, command.builtin)
  script.beginCommand(call.negated)
  await command.run(script)
}
