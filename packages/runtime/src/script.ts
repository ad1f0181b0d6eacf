import path from 'node:path'
import { Background, type BackgroundJob } from './background.ts'
import { Buffers } from './buffers.ts'
import { forDebugger } from './debugging.ts'
import type { JobNaming } from './dialogue-api.ts'
import { hostEnvironment } from './environment.ts'
import { ScriptError } from './errors.ts'
import { isNullDevice, readRegularFile, statOf, writeRegularFile } from './files.ts'
import { permitModel } from './model-access.ts'
import { platform } from './platform/index.ts'
import { ABANDONED_NOTE, describeEnding, type Job, type JobOptions, type OutputOrder, statusOf } from './process/job.ts'
import { findProgram } from './process/lookup.ts'
import type { Command, Ending } from './process/spawn.ts'
import { binHint, ProgramDirectory } from './programs.ts'
import { quote } from './report/excerpt.ts'
import type { CaseRun } from './run-case.ts'
import type { ExecOptions, ExecResult, FolderOptions, Script } from './script-api.ts'
import { callUserCode, EarlyEnd } from './user-code.ts'
import { VariableMap } from './variable-map.ts'
import { expand } from './variables.ts'
import { ScriptWorld } from './world.ts'

const EMPTY = Buffer.alloc(0)
const BUFFERS = ['stdout', 'stderr', 'ttyout'] as const
type BufferName = (typeof BUFFERS)[number]

export interface Start {
  workDir: string
  cwd: string
  /** Which of the host's variables to take over. They may hold secrets, so they are never logged. */
  inherits: 'all' | string[]
  /** Whether the `ai-*` tools may call a model. They then get the host's settings for it. */
  callsModel?: boolean
  /** The format's own variables. */
  defaults: Record<string, string>
}

/** The state of a script that runs programs: its directory, variables, output and jobs. */
export class ScriptState extends ScriptWorld implements Script {
  readonly run: CaseRun
  readonly file: string
  readonly workDir: string
  readonly signal: AbortSignal
  readonly background: Background
  /** The variables that were set for or by this script. */
  readonly variables: VariableMap = new VariableMap()
  readonly buffers: Buffers = new Buffers()
  /** Further sources, such as `screen`, by name. They beat a file of that name. */
  readonly sources: Map<string, () => Buffer> = new Map()
  /** Standard input for the next program. */
  pendingInput: Buffer | undefined
  /** How the last program ended. */
  ending: Ending | undefined
  negated = false
  /** How the next programs' output is read. Code may ask for the source `output` at any time; a format may know better. */
  outputOrder: OutputOrder | undefined
  readonly #inherited: VariableMap
  readonly #programs: ProgramDirectory
  readonly #foreground = new Set<Job>()
  #cwd: string
  #outputIsOwn = false
  #readOutput: (() => Buffer) | undefined

  constructor(run: CaseRun, start: Start) {
    super()
    const { workDir, cwd, defaults } = start
    this.run = run
    this.file = run.at.file
    this.workDir = run.workDir = workDir
    this.signal = run.scope.signal
    this.#cwd = cwd
    const HOME = run.scope.mkdir('home')
    this.#inherited = new VariableMap(Object.entries(inheritedVariables(run, start, HOME)))
    if (start.callsModel) permitModel(HOME)
    // After a timeout, the output so far is the best clue.
    run.onFinish(() => this.#foreground.forEach((job) => this.#logOutput(job.stdout.bytes(), job.stderr.bytes())))
    this.background = new Background(run)
    this.#programs = new ProgramDirectory(run)
    const PATH = [this.#programs.path, run.host.testEnv.PATH ?? run.host.inherited.PATH]
      .filter(Boolean)
      .join(path.delimiter)
    for (const [name, value] of Object.entries({ PATH, HOME, ...defaults })) this.#assign(name, value)
  }

  /** Applies the `env` option. Its values see only the defaults, not one another. */
  applyEnvOption(): void {
    const lookupFor = (option: string) => (name: string) => {
      const value = this.getEnv(name) ?? { WORK: this.workDir, $: '$' }[name]
      // The option serves every format, and each of these belongs to only one.
      if (value === undefined && !/^(TEST_TMPDIR|TMPDIR|exe)$/.test(name))
        this.run.warn(`the env option's ${option} loses "$${name}", which is not set; write $$ for a dollar sign`)
      return value
    }
    const values = Object.entries(this.run.host.env).map(
      ([name, value]) => [name, expand(value, lookupFor(name))] as const,
    )
    for (const [name, value] of values) this.setEnv(name, value)
  }

  async runHooks(): Promise<void> {
    try {
      for (const hook of this.run.host.extensions.hooks) await callUserCode(this.run, 'setup', () => hook(this))
    } catch (error) {
      // XFAIL speaks of the script, which has not begun.
      if (error instanceof ScriptError && error.kind !== 'setup' && error.kind !== 'timeout') error.kind = 'broken'
      throw error
    }
  }

  get exitCode(): number | undefined {
    return this.ending && statusOf(this.ending)
  }
  get cwd(): string {
    return this.#cwd
  }
  set cwd(directory: string) {
    this.cd(directory)
  }
  get stdout(): string {
    return this.buffers.stdout.toString()
  }
  set stdout(text: string) {
    this.#setOne('stdout', text)
  }
  get stderr(): string {
    return this.buffers.stderr.toString()
  }
  set stderr(text: string) {
    this.#setOne('stderr', text)
  }

  #setOne(name: BufferName, text: string): void {
    if (!this.#outputIsOwn) this.setOutput(EMPTY, EMPTY)
    this.buffers[name] = Buffer.from(text)
    this.run.log.block(name, text)
  }

  /** `readOutput` gives the two in the order of arrival. */
  setOutput(stdout: Buffer, stderr: Buffer, readOutput?: () => Buffer): void {
    Object.assign(this.buffers, { stdout, stderr })
    this.#readOutput = readOutput
    this.#outputIsOwn = true
  }

  /** Call before each command. */
  beginCommand(negated: boolean): void {
    this.negated = negated
    this.#outputIsOwn = false
  }

  /** The variables that are the script's own, and the two that expand in it but are not passed on. */
  ownVariable(name: string): string | undefined {
    const value = this.variables.get(name)
    if (value !== undefined) return value
    return name === 'PROJECT_ROOT'
      ? this.run.host.root
      : name === 'SCRIPT_DIR'
        ? path.resolve(this.file, '..')
        : undefined
  }

  getEnv(name: string): string | undefined {
    return this.ownVariable(name) ?? this.#inherited.get(name)
  }

  setEnv(name: string, value: string): void {
    if (/^$|[=\0]/.test(name)) this.usage(`${quote(name)} cannot be the name of a variable`)
    this.#assign(name, String(value))
  }

  #assign(name: string, value: string): void {
    for (const each of [name, ...platform.synonymsOf(name)]) this.variables.set(each, value)
  }

  expand(text: string): string {
    return expand(text, (name) => this.getEnv(name))
  }

  resolve(file: string): string {
    return path.isAbsolute(file) ? file : path.resolve(this.#cwd, file)
  }

  cd(directory: string): void {
    const target = path.resolve(this.resolve(directory))
    const stats = statOf(target)
    if (!stats?.isDirectory())
      throw new ScriptError('failed', `${directory} ${stats ? 'is not a directory' : 'does not exist'}`)
    this.#cwd = target
    this.log(target)
  }

  isBuffer(source: string): source is BufferName {
    return BUFFERS.includes(source as BufferName)
  }

  /** Whether the word stands for something that the script has captured, and not for a file. */
  isSource(word: string): boolean {
    // `output` is a common name for a file, which then comes first.
    return this.isBuffer(word) || this.sources.has(word) || (word === 'output' && !statOf(this.resolve(word)))
  }

  readBytes(source: string): Buffer {
    if (this.isBuffer(source)) return this.buffers[source]
    if (!this.isSource(source)) return this.readFile(source)
    return (
      this.sources.get(source)?.() ?? this.#readOutput?.() ?? Buffer.concat([this.buffers.stdout, this.buffers.stderr])
    )
  }

  readFile(file: string): Buffer {
    const target = this.resolve(file)
    if (!statOf(target) && !isNullDevice(target)) throw new ScriptError('failed', `${file} does not exist`)
    return readRegularFile(target)
  }

  read(source: string): string {
    return this.readBytes(source).toString()
  }

  write(file: string, content: string | Uint8Array): void {
    writeRegularFile(this.resolve(file), content)
  }

  /** The `PATH` that programs get. Whatever the script has made of it, stubs and the programs in `bin` are found first. */
  get searchPath(): string {
    return this.withStubsFirst(this.#programs.putFirst(this.getEnv('PATH') ?? '', this.#cwd))
  }

  /** The command that runs `program` here and now. */
  commandFor(program: string, args: string[]): Command {
    const PATH = this.searchPath
    const file =
      findProgram(program, PATH, this.#cwd) ?? (platform.isPath(program) ? path.resolve(this.#cwd, program) : undefined)
    if (file === undefined)
      throw new ScriptError('unstarted', `${program} was not found on PATH${binHint(program, this.run.host)}`)
    const env = Object.fromEntries(
      new VariableMap([...this.#inherited, ...this.variables, ['PATH', PATH], ['PWD', this.#cwd]]),
    )
    const command = this.#programs.shortcut({ file, args, cwd: this.#cwd, env: this.completeEnvironment(env) })
    return forDebugger(command, this.run.host)
  }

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

  /** Forgets the last program, so that one that cannot start leaves no stale output behind. */
  clearResult(): void {
    this.setOutput(EMPTY, EMPTY)
    this.ending = undefined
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

  /** The failure of a line whose program did not succeed. Nothing excuses a program in `bin` that never ran. */
  failureOf(program: string, ending: Ending): ScriptError {
    const kind = !ending.startError ? 'unmet' : this.run.host.programs.has(program) ? 'broken' : 'unstarted'
    return new ScriptError(kind, `${program} ${describeEnding(ending)}`)
  }

  cmpdir(directory: string, want: string, { exclude = [], match }: FolderOptions = {}): Promise<void> {
    return this.callBuiltin('cmpdir', [...(match ? ['-match'] : []), ...excluding(exclude), directory, want])
  }

  async tree(directory = '.', { exclude = [] }: FolderOptions = {}): Promise<string[]> {
    await this.callBuiltin('tree', [...excluding(exclude), directory])
    return this.stdout.split('\n').slice(0, -1)
  }

  include(file: string): Promise<void> {
    return this.callBuiltin('include', [file])
  }

  /** Runs a command of the script language, in a format that has one. */
  protected callBuiltin(name: string, _args: string[]): Promise<void> {
    return this.usage(`${name} works only in .txtar scripts`)
  }

  log(message: string): void {
    this.run.log.line(message)
  }

  defer(cleanup: () => unknown): void {
    this.run.defer(() => callUserCode(this.run, 'clean-up', cleanup))
  }

  fail(message: string): never {
    throw new ScriptError('unmet', message)
  }

  usage(message: string): never {
    throw new ScriptError('broken', message)
  }

  skip(reason = ''): never {
    this.run.skipReason = reason
    throw new EarlyEnd()
  }
}

function excluding(globs: string[]): string[] {
  return globs.map((glob) => `-exclude=${glob}`)
}

function inheritedVariables(
  { host, scope }: CaseRun,
  { inherits, callsModel }: Start,
  home: string,
): NodeJS.ProcessEnv {
  const variables: NodeJS.ProcessEnv =
    inherits === 'all' ? hostEnvironment(host.inherited, host.root).forHome(home, () => scope.mkdir('tmp')) : {}
  delete variables.AI_COMMAND
  const forModel = callsModel ? Object.keys(host.inherited).filter((name) => name.startsWith('AI_')) : []
  for (const name of [...(inherits === 'all' ? [] : inherits), ...forModel])
    if (host.inherited[name]) variables[name] = host.inherited[name]
  return Object.assign(variables, platform.systemVariables(home), host.testEnv)
}
