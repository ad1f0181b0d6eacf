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
import type { Document } from './document.ts'
import { Updates } from './update.ts'

const SMALL_TEXT = 16 * 1024

/** A running `.txtar` script. */
export class TxtarScript extends ScriptState {
  readonly dialect: Dialect
  readonly updates: Updates = new Updates(this)
  readonly verdicts: Verdicts
  /** The terminal that `ttyin` has asked for the next program to get. */
  pendingTerminal: { asStdin: boolean; open: () => TtyInput } | undefined
  /** Whether the transcript's current phase already shows the output. */
  outputIsInPhase = false
  readonly #assigned = new Set(['WORK', 'PROJECT_ROOT', 'SCRIPT_DIR'])

  constructor(run: CaseRun, dialect: Dialect, { lines, callsModel }: Pick<Document, 'lines' | 'callsModel'>) {
    super(run, { ...dialect.start(run), callsModel })
    this.dialect = dialect
    this.verdicts = new Verdicts(run, () => listChecks(lines, dialect))
    run.masks.set(this.workDir, '$WORK')
  }

  override setEnv(name: string, value: string): void {
    super.setEnv(name, value)
    this.#assigned.add(name)
  }

  getAssigned(name: string): string | undefined {
    return this.#assigned.has(name) ? this.getEnv(name) : undefined
  }

  override expand(text: string): string {
    return this.dialect.expandText(text, this)
  }

  override resolve(file: string): string {
    return path.isAbsolute(file) ? file : path.resolve(this[this.dialect.pathBase], file)
  }

  override setOutput(stdout: Buffer, stderr: Buffer): void {
    super.setOutput(stdout, stderr)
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
