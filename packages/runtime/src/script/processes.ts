import path from 'node:path'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import {
  ABANDONED_NOTE,
  describeEnding,
  type Job,
  type JobOptions,
  type OutputOrder,
  statusOf,
} from '../process/job.ts'
import { findProgram } from '../process/lookup.ts'
import type { Command, Ending } from '../process/spawn.ts'
import type { ExecOptions, ExecResult } from './api.ts'
import { Background, type BackgroundJob } from './background.ts'
import { ScriptBase, type ScriptStart } from './base.ts'
import { binHint } from './bin-hint.ts'
import { forDebugger } from './debugging.ts'
import type { JobNaming } from './dialogue-api.ts'
import { ProgramDirectory } from './programs.ts'
import { VariableMap } from './variable-map.ts'

const EMPTY = Buffer.alloc(0)

/** The part of a script's state that starts programs, in the foreground and as background jobs. */
export abstract class ScriptProcesses extends ScriptBase {
  readonly background: Background
  /** Standard input for the next program. */
  pendingInput: Buffer | undefined
  /** How the output of the next programs is read. A format may set it, if it knows which sources its lines use. */
  outputOrder: OutputOrder | undefined
  readonly #programs: ProgramDirectory
  readonly #foreground = new Set<Job>()

  constructor(run: CaseRun, start: ScriptStart) {
    super(run, start)
    // After a timeout, the output so far is the best clue.
    run.onFinish(() => this.#foreground.forEach((job) => this.#logOutput(job.stdout.bytes(), job.stderr.bytes())))
    this.background = new Background(run)
    this.#programs = new ProgramDirectory(run)
    const PATH = [this.#programs.path, run.host.testEnv.PATH ?? run.host.inherited.PATH]
      .filter(Boolean)
      .join(path.delimiter)
    for (const [name, value] of Object.entries({ PATH, HOME: this.home, ...start.defaults })) this.assign(name, value)
  }

  /** The `PATH` that programs get. However the script has changed it, the programs in `bin` are found first. */
  get searchPath(): string {
    return this.#programs.putFirst(this.getEnv('PATH') ?? '', this.cwd)
  }

  /** The command that runs `program` here and now. */
  commandFor(program: string, args: string[]): Command {
    const PATH = this.searchPath
    const file =
      findProgram(program, PATH, this.cwd) ?? (platform.isPath(program) ? path.resolve(this.cwd, program) : undefined)
    if (file === undefined)
      throw new ScriptError('unstarted', `${program} was not found on PATH${binHint(program, this.run.host)}`)
    const env = Object.fromEntries(
      new VariableMap([...this.inherited, ...this.variables, ['PATH', PATH], ['PWD', this.cwd]]),
    )
    const command = this.#programs.shortcut({ file, args, cwd: this.cwd, env: this.completeEnvironment(env) })
    return forDebugger(command, this.run.host)
  }

  /** The last chance to change the variables that a program gets. */
  protected abstract completeEnvironment(env: Command['env']): Command['env']

  /** Starts a process, and gives it the pending input. */
  start(command: Command, options: JobOptions = {}): Job {
    const job = this.run.scope.start(command, {
      input: this.pendingInput ?? EMPTY,
      order: this.outputOrder,
      ...options,
    })
    this.pendingInput = undefined
    return job
  }

  /** Waits for a job in the foreground, and makes its output the script's. */
  async complete(job: Job): Promise<Ending> {
    this.#foreground.add(job)
    const ending = await this.run.scope.race(job.done)
    this.#foreground.delete(job)
    this.setOutput(EMPTY, EMPTY, () => job.output())
    this.buffers.readFrom(job)
    this.ending = ending
    this.#logOutput(this.buffers.stdout, this.buffers.stderr)
    if (ending.code !== 0) this.log(`[${describeEnding(ending)}]`)
    if (job.outputAbandoned) this.log(ABANDONED_NOTE)
    return ending
  }

  #logOutput(stdout: Buffer, stderr: Buffer): void {
    this.run.log.block(this.outputOrder === 'one-pipe' ? 'output' : 'stdout', stdout)
    this.run.log.block('stderr', stderr)
  }

  /** Runs a program to its end. */
  async runProgram(program: string, args: string[]): Promise<Ending> {
    this.clearResult()
    return this.complete(this.start(this.commandFor(program, args)))
  }

  async exec(program: string, args: string[] = [], { input, reject = true }: ExecOptions = {}): Promise<ExecResult> {
    if (input !== undefined) this.pendingInput = Buffer.from(input)
    this.outputOrder = 'arrival'
    const ending = await this.runProgram(program, args)
    if (ending.startError || (reject && ending.code !== 0)) throw this.failureOf(program, ending)
    return { stdout: this.stdout, stderr: this.stderr, exitCode: statusOf(ending) }
  }

  async spawn(program: string, args: string[] = [], naming: JobNaming = {}): Promise<void> {
    await this.startJob(program, args, naming, {})
  }

  async startJob(program: string, args: string[], naming: JobNaming, options: JobOptions): Promise<BackgroundJob> {
    const { name, negated = false } = naming
    if (name !== undefined && this.background.list.some((entry) => entry.name === name)) {
      this.usage(`a background job is already called "${name}"`)
    }
    this.clearResult()
    const job = this.start(this.commandFor(program, args), options)
    if (job.pid === undefined) throw this.failureOf(program, await job.done)
    const entry = { job, name, words: [program, ...args], negated }
    this.background.list.push(entry)
    return entry
  }

  /** The failure of a line whose program did not succeed. If a program in `bin` cannot start, not even `!` accepts that. */
  failureOf(program: string, ending: Ending): ScriptError {
    const kind = !ending.startError ? 'unmet' : this.run.host.programs.has(program) ? 'broken' : 'unstarted'
    return new ScriptError(kind, `${program} ${describeEnding(ending)}`)
  }
}
