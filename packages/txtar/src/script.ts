import path from 'node:path'
import type { Verdicts } from '@testscript/checks'
import type { CaseRun } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { type Ending, whyUnstartable } from '@testscript/runtime/process'
import { type BackgroundJob, ScriptState } from '@testscript/runtime/script'
import type { TtyInput } from '@testscript/runtime/terminal'
import type { Transcript } from '@testscript/runtime/text'
import type { DialectRules } from './dialects/rules.ts'
import { Sections } from './sections.ts'
import { Updates } from './update.ts'

const SMALL_TEXT = 16 * 1024

/** A running `.txtar` script, as the built-in commands see it. `InterpretedScript` adds the running of its lines. */
export abstract class TxtarScript extends ScriptState {
  readonly dialect: DialectRules
  abstract readonly lines: string[]
  /** `$EXPECTED`: a folder for sections that programs are not to see. */
  readonly expectedDir: string
  readonly sections: Sections
  readonly updates: Updates = new Updates(this)
  abstract readonly verdicts: Verdicts
  /** The terminal that `ttyin` has asked for the next program to get. */
  pendingTerminal: { asStdin: boolean; open: () => TtyInput } | undefined
  /** Whether the transcript's current phase already shows the output. */
  outputIsInPhase = false
  /** Whether `stdout` comes from `tree`. */
  stdoutIsListing = false
  /** The number of the line that is running, as `listChecks` counts. */
  runningLine = 0
  readonly #assigned = new Set(['WORK', 'PROJECT_ROOT', 'SCRIPT_DIR', 'EXPECTED'])

  constructor(run: CaseRun, dialect: DialectRules, callsModel: boolean) {
    super(run, { ...dialect.start(run), callsModel })
    this.dialect = dialect
    this.expectedDir = path.join(run.scope.directory, 'expected')
    this.sections = new Sections(this)
    run.masks.set(this.workDir, '$WORK').set(this.expectedDir, '$EXPECTED')
  }

  /** Whether the file was known beforehand to be included, as discovery and watch mode need. */
  abstract mayInclude(file: string): boolean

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
    // Making the work interruptible starts a thread, which costs more than matching a small text.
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
