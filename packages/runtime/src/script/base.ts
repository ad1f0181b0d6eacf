import path from 'node:path'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { isNullDevice, readRegularFile, statOf, writeRegularFile } from '../files.ts'
import { platform } from '../platform/index.ts'
import { statusOf } from '../process/job.ts'
import type { Ending } from '../process/spawn.ts'
import { quote } from '../report/excerpt.ts'
import { expand } from '../variables.ts'
import { Buffers } from './buffers.ts'
import { hostEnvironment } from './environment.ts'
import { permitModel } from './model-access.ts'
import { callUserCode, EarlyEnd } from './user-code.ts'
import { VariableMap } from './variable-map.ts'

const EMPTY = Buffer.alloc(0)
const BUFFERS = ['stdout', 'stderr', 'ttyout'] as const
type BufferName = (typeof BUFFERS)[number]

export interface ScriptStart {
  workDir: string
  cwd: string
  /** Which of the host's variables to take over. They may hold secrets, so they are never logged. */
  inherits: 'all' | string[]
  /** Whether the `ai-*` tools may call a model. They then get the host's settings for it. */
  callsModel?: boolean
  /** The format's own variables. */
  defaults: Record<string, string>
}

/**
 * The directory, the variables and the output of a running script. `ScriptProcesses`, `ScriptDialogues`, `ScriptWorld`
 * and `ScriptState` each extend the one before with the methods of one topic.
 */
export abstract class ScriptBase {
  readonly run: CaseRun
  readonly file: string
  readonly workDir: string
  readonly signal: AbortSignal
  /** The variables that were set for or by this script. */
  readonly variables: VariableMap = new VariableMap()
  readonly buffers: Buffers = new Buffers()
  /** Further sources by name, such as `screen`. They take precedence over a file of the same name. */
  readonly sources: Map<string, () => Buffer> = new Map()
  /** How the last program ended. */
  ending: Ending | undefined
  negated = false
  /** The variables that it took over from the host. */
  protected readonly inherited: VariableMap
  protected readonly home: string
  #cwd: string
  #outputIsOwn = false
  #readOutput: (() => Buffer) | undefined

  constructor(run: CaseRun, start: ScriptStart) {
    const { workDir, cwd } = start
    this.run = run
    this.file = run.at.file
    this.workDir = run.workDir = workDir
    this.signal = run.scope.signal
    this.#cwd = cwd
    this.home = run.scope.mkdir('home')
    this.inherited = new VariableMap(Object.entries(inheritedVariables(run, start, this.home)))
    if (start.callsModel) permitModel(this.home)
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

  /** Forgets the last program, so that one that cannot start leaves no stale output behind. */
  clearResult(): void {
    this.setOutput(EMPTY, EMPTY)
    this.ending = undefined
  }

  /** Call before each command. */
  beginCommand(negated: boolean): void {
    this.negated = negated
    this.#outputIsOwn = false
  }

  /** A variable that the script has set, or one of the two that expand in its lines but are not passed to programs. */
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
    return this.ownVariable(name) ?? this.inherited.get(name)
  }

  setEnv(name: string, value: string): void {
    if (/^$|[=\0]/.test(name)) this.usage(`${quote(name)} cannot be the name of a variable`)
    this.assign(name, String(value))
  }

  /** Sets a variable without counting it as one that the script assigned. */
  protected assign(name: string, value: string): void {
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

  /** Whether the word names something that the script has captured, such as `stdout`, rather than a file. */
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

function inheritedVariables(
  { host, scope }: CaseRun,
  { inherits, callsModel }: ScriptStart,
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
