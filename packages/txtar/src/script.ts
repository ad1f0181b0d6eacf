import path from 'node:path'
import { Verdicts } from '@testscript/checks'
import {
  type BackgroundJob,
  type CaseRun,
  type Ending,
  ScriptError,
  ScriptState,
  type TtyInput,
  type Transcript,
  whyUnstartable,
} from '@testscript/runtime'
import { listChecks } from './commands/tiers.ts'
import type { Dialect } from './dialects/dialect.ts'
import { DIALECTS } from './dialects/index.ts'
import { type Document, parseDocument } from './document.ts'
import { readIncluded } from './includes.ts'
import { runLines } from './interpreter.ts'
import type { TxtarOptions } from './options.ts'
import { Sections } from './sections.ts'
import { Updates } from './update.ts'

const SMALL_TEXT = 16 * 1024

/** A running `.txtar` script. */
export class TxtarScript extends ScriptState {
  readonly dialect: Dialect
  readonly options: TxtarOptions
  readonly lines: string[]
  /** `$EXPECTED`: a folder for sections that programs are not to see. */
  readonly expectedDir: string
  readonly sections: Sections
  /** Whether a line may read the source `output`. Keeping its order costs time. */
  readonly mayReadOutput: boolean
  readonly updates: Updates = new Updates(this)
  readonly verdicts: Verdicts
  /** The terminal that `ttyin` has asked for the next program to get. */
  pendingTerminal: { asStdin: boolean; open: () => TtyInput } | undefined
  /** Whether the transcript's current phase already shows the output. */
  outputIsInPhase = false
  /** Whether `stdout` comes from `tree`. */
  stdoutIsListing = false
  /** The number of the line that is running, as `listChecks` counts. */
  runningLine = 0
  readonly #assigned = new Set(['WORK', 'PROJECT_ROOT', 'SCRIPT_DIR', 'EXPECTED'])
  readonly #document: Document
  /** The documents whose lines are running, innermost last. */
  readonly #open: Document[]

  constructor(run: CaseRun, options: TxtarOptions, document: Document) {
    const dialect = DIALECTS[options.dialect]
    super(run, { ...dialect.start(run), callsModel: document.callsModel })
    this.dialect = dialect
    this.options = options
    this.lines = document.lines
    this.#document = document
    this.#open = [document]
    this.expectedDir = path.join(run.scope.directory, 'expected')
    this.sections = new Sections(this)
    this.verdicts = new Verdicts(run, () => listChecks(document, dialect))
    const hasCode = run.host.extensions.commands.size > 0 || document.included.size > 0
    this.mayReadOutput = hasCode || document.lines.some((line) => /(?<!waitfor) output\b/.test(line))
    const allLines = [document, ...document.included.values()].flatMap((each) => each?.lines ?? [])
    if (allLines.some((line) => /^[^#]*\bstub\s/.test(line))) this.prepareStubs()
    run.masks.set(this.workDir, '$WORK').set(this.expectedDir, '$EXPECTED')
  }

  /** Call before each line. */
  enterLine(document: Document, line: number): void {
    const all = [this.#document, ...this.#document.included.values()]
    const before = all.slice(0, Math.max(0, all.indexOf(document)))
    this.runningLine = before.reduce((sum, each) => sum + (each?.lines.length ?? 0), line)
  }

  /** Whether the file was known beforehand to be included, as discovery and watch mode need. */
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
    // The runtime reverses the result of the custom command that is calling.
    this.negated = false
    try {
      await this.dialect.commands.get(name)?.run(this, args)
    } finally {
      this.negated = negated
    }
  }

  /** That of the file whose lines are running. */
  get #folder(): string {
    return path.dirname(this.#open.at(-1)?.source.path ?? this.file)
  }

  override ownVariable(name: string): string | undefined {
    if (this.variables.has(name)) return this.variables.get(name)
    return name === 'EXPECTED' ? this.expectedDir : name === 'SCRIPT_DIR' ? this.#folder : super.ownVariable(name)
  }

  override setEnv(name: string, value: string): void {
    super.setEnv(name, value)
    this.#assigned.add(name)
  }

  getAssigned(name: string): string | undefined {
    return this.#assigned.has(name) ? this.getEnv(name) : undefined
  }

  override quoteWord(word: string): string {
    return this.dialect.quoteWord?.(word) ?? super.quoteWord(word)
  }

  override expand(text: string): string {
    return this.dialect.expandText(text, this)
  }

  override resolve(file: string): string {
    return path.isAbsolute(file) ? file : path.resolve(this[this.dialect.pathBase], file)
  }

  override setOutput(...output: Parameters<ScriptState['setOutput']>): void {
    super.setOutput(...output)
    this.stdoutIsListing = false
    this.outputIsInPhase = true
  }

  /** For matching and comparing, which on a text of some `size` may take longer than the script has. */
  compute<T>(size: number, work: () => T): T {
    // Being ready to break off costs a thread, and more time than a small text does.
    return size < SMALL_TEXT ? work() : this.run.scope.compute(work)
  }

  logVariables(log: Transcript = this.run.log): void {
    for (const [name, value] of this.variables) log.line(`${name}=${value}`)
  }

  override async runProgram(program: string, args: string[]): Promise<Ending> {
    const pending = this.pendingTerminal
    if (!pending) return super.runProgram(program, args)
    this.clearResult()
    const command = this.commandFor(program, args)
    this.pendingTerminal = undefined
    if (whyUnstartable(command.file)) return this.complete(this.start(command))
    const terminal = pending.open()
    try {
      return await this.complete(this.start(terminal.attach(command, pending.asStdin)))
    } catch (error) {
      if (error instanceof ScriptError && error.kind === 'timeout' && terminal.isRaw())
        error.message += '\nhint: the program reads single keys, and ttyin types before it listens; use "term" instead'
      throw error
    } finally {
      this.buffers.ttyout = await terminal.close()
      this.run.log.block('ttyout', this.buffers.ttyout)
    }
  }

  override async startJob(...call: Parameters<ScriptState['startJob']>): Promise<BackgroundJob> {
    if (this.pendingTerminal) this.usage('a background job cannot have the terminal of ttyin')
    return super.startJob(...call)
  }
}
