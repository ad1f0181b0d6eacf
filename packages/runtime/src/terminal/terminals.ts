import { stripVTControlCharacters } from 'node:util'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import { withoutDebuggerMessages } from '../process/debugger-messages.ts'
import type { JobOptions } from '../process/job.ts'
import { type Background, type BackgroundJob, wrongEnding } from '../script/background.ts'
import type { JobNaming } from '../script/dialogue-api.ts'
import type { Search } from './search.ts'
import { DEFAULT_SIZE, type Size } from './size.ts'
import type { Terminal } from './terminal.ts'

/** What a dialogue, on a terminal or over pipes, needs of its script. */
export interface DialogueHost {
  run: CaseRun
  background: Background
  variables: ReadonlyMap<string, string>
  sources: Map<string, () => Buffer>
  pendingInput: Buffer | undefined
  setOutput: (stdout: Buffer, stderr: Buffer) => void
  startJob: (program: string, args: string[], naming: JobNaming, options: JobOptions) => Promise<BackgroundJob>
}

interface Opened {
  terminal: Terminal
  entry: BackgroundJob
  /** What `see` is waiting for. */
  awaited?: Search
  /** The version of the screen that the transcript last showed. */
  shown?: number
}

const MOST_KEYS_SHOWN = 50

/** The terminals of one script. */
export class Terminals {
  readonly #host: DialogueHost
  readonly #opened: Opened[] = []
  #focused: Opened | undefined

  constructor(host: DialogueHost) {
    this.#host = host
  }

  async open(
    program: string,
    args: string[],
    { size = DEFAULT_SIZE, ...naming }: JobNaming & { size?: Size },
  ): Promise<void> {
    const host = this.#host
    const { run } = host
    if (host.pendingInput?.length) throw new ScriptError('broken', 'term cannot follow stdin; use "type"')
    const [openPty, { Terminal, onTerminal }] = await Promise.all([platform.loadPty(), import('./terminal.ts')])
    const isOwn = (name: string): boolean => host.variables.has(name) || name in run.host.testEnv
    const terminals: Terminal[] = []
    const launch: JobOptions['launch'] = (command) => {
      const terminal = new Terminal(program, run.scope, size, (onOutput) =>
        openPty(onTerminal(command, isOwn), size, command.isDebugged ? withoutDebuggerMessages(onOutput) : onOutput),
      )
      terminals.push(terminal)
      return terminal.asStarted()
    }
    const entry = await host.startJob(program, args, naming, { launch })
    for (const terminal of terminals) {
      const opened = (this.#focused = { terminal, entry })
      entry.isOnTerminal = true
      this.#opened.push(opened)
      run.defer(() => this.#finish(opened))
    }
    host.sources.set('screen', () => Buffer.from(this.current('screen').text()))
  }

  /** Makes this job's terminal the current one. Returns whether it has one. */
  focus(entry: BackgroundJob): boolean {
    const opened = this.#opened.find((each) => each.entry === entry)
    this.#focused = opened ?? this.#focused
    return opened !== undefined
  }

  current(command: string): Terminal {
    return this.#require(command).terminal
  }

  #require(command: string): Opened {
    if (this.#focused) return this.#focused
    throw new ScriptError('broken', `${command} needs a terminal; start the program with "term"`)
  }

  async see(search: Search, wanted: boolean): Promise<void> {
    const opened = this.#require('see')
    opened.awaited = search
    try {
      await opened.terminal.see(search, wanted)
    } catch (error) {
      if (!this.#host.run.scope.signal.aborted) this.#show(opened)
      throw error
    } finally {
      if (!this.#host.run.scope.signal.aborted) opened.awaited = undefined
    }
  }

  /** Waits until the program has reacted to all that it was given, for a command that looks at the result. */
  rest(): Promise<void> | undefined {
    return this.#focused?.terminal.rest(true)
  }

  async #finish(opened: Opened): Promise<void> {
    const { run, background } = this.#host
    const { terminal, entry, awaited } = opened
    // The last key may be about to end the program.
    if (background.isUnawaited(entry)) await run.scope.deadline.excluding(() => terminal.rest(true))
    background.checkUnawaited(entry)
    const styles = awaited && terminal.describeStyles(awaited)
    if (styles) run.log.line(`[${styles}]`)
    const matters =
      opened === this.#focused ||
      background.list.includes(entry) ||
      !!(entry.job.ending && wrongEnding(entry, entry.job.ending))
    if ((run.errors.length > 0 && matters) || run.host.verbose) this.#show(opened)
    entry.isInterrupted = true
    await terminal.interrupt(entry.job)
  }

  #show(opened: Opened): void {
    const { run } = this.#host
    const { terminal, entry } = opened
    const { screen, history } = terminal
    if (opened.shown === screen.version) return
    opened.shown = screen.version
    const keys = history.length > MOST_KEYS_SHOWN ? ['…', ...history.slice(-MOST_KEYS_SHOWN)] : history
    if (keys.length > 0) run.log.line(`[keys] ${keys.join(' ')}`)
    const rows = screen.frame(entry.name ?? run.mask(entry.words[0] ?? '')).split('\n')
    // A mask is shorter than its path, and the frame must stay straight.
    const colored = rows.map((row) => run.mask(row.slice(0, -1)).padEnd(row.length - 1) + row.slice(-1)).join('\n')
    const plain = stripVTControlCharacters(colored)
    run.log.verbatim(plain)
    run.onFinish(() => run.errors[0]?.colored.push({ plain, colored }))
  }
}
