import { EventEmitter } from 'node:events'
import { performance } from 'node:perf_hooks'
import { clearTimeout, setTimeout } from 'node:timers'
import { setTimeout as sleep } from 'node:timers/promises'
import { ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import type { OpenPty, Pty } from '../platform/pty.ts'
import { describeEnding, type Job, type Started } from '../process/job.ts'
import type { Command, Ending } from '../process/spawn.ts'
import { quote } from '../report/excerpt.ts'
import type { Scope } from '../scope.ts'
import { charactersOf, encodeKey, ESC } from './keys.ts'
import { Pacing } from './pacing.ts'
import { Screen, type Snapshot } from './screen.ts'
import { hasText, isOnScreen, type Search, stylesOfMatches } from './search.ts'
import type { Size } from './size.ts'

/** Outside raw mode, the terminal turns these into signals. */
const SIGNAL_KEYS = ['\x03', '\x1a', '\x1c']
/** A program that asks and asks, and never reads, does not get more answers than this. */
const MOST_BACKLOG = 64 * 1024

/** A program on a terminal, as a person meets it: keys go in when it can take them, and the screen shows what it drew. */
export class Terminal {
  readonly screen: Screen
  /** What has been typed and pressed, for reports. */
  readonly history: string[] = []
  /** For a recording: all that the program writes. Such a listener answers the program's questions itself. */
  onOutput: ((bytes: Buffer) => void) | undefined
  readonly #program: string
  readonly #scope: Scope
  readonly #pty: Pty
  readonly #pacing: Pacing
  readonly #waiters = new Set<() => void>()
  #ending: Ending | undefined
  #backlog = Buffer.alloc(0)
  #written = 0
  #sent = 0
  /** Counts what the script has given the program, or seen it do. */
  #steps = 0
  #restedAt: number | undefined
  /** The screen as it was before the last input, until `see` has passed. */
  #before: Snapshot | undefined
  /** The last step was a `see`, so the script knows where the program has got to. */
  #hasSeen = false

  constructor(program: string, scope: Scope, size: Size, open: (onOutput: Parameters<OpenPty>[2]) => Pty) {
    this.#program = program
    this.#scope = scope
    this.screen = new Screen(size, (text) => !this.onOutput && this.#backlog.length < MOST_BACKLOG && this.write(text))
    this.#pty = open((bytes) => {
      this.#written += bytes.length
      this.screen.write(bytes)
      this.onOutput?.(bytes)
      this.#wake()
    })
    void this.#pty.ended.then((ending) => {
      this.#ending = ending
      this.#wake()
    })
    scope.signal.addEventListener('abort', () => this.#wake())
    this.#pacing = new Pacing({
      pty: this.#pty,
      hasEnded: () => this.#ending !== undefined,
      written: () => this.#written,
      sent: () => this.#sent,
      hasBacklog: () => this.#backlog.length > 0,
      nextEvent: (ms) => this.#nextEvent(ms),
    })
  }

  /** The process, for a `Job`. Its standard output is the last screen. */
  asStarted(): Started {
    const stdout = Object.assign(new EventEmitter(), { destroy: () => {} })
    const ended = this.#pty.ended.then((ending) => {
      stdout.emit('data', Buffer.from(this.text()))
      stdout.emit('close')
      return ending
    })
    return { pid: this.#pty.pid, ended, stdout }
  }

  /** The rows. A line that holds a scratch path stays whole, since it would break elsewhere on another machine. */
  text(directory: string = this.#scope.directory): string {
    this.#pty.flush()
    return this.screen.snapshot().text((line) => line.includes(directory))
  }

  /** Waits until the program has drawn what it is going to. With `timers`, that includes what it has put off briefly. */
  async rest(timers: boolean): Promise<void> {
    // A program that never rests would cost each line the whole wait.
    if (this.#restedAt === this.#steps) return
    await this.#pacing.rest(timers)
    if (timers) this.#restedAt = this.#steps
  }

  async type(text: string): Promise<void> {
    const keys = charactersOf(text.replace(/\r?\n/g, '\r'))
    for (const [index, key] of keys.entries()) {
      const isMore = key >= ' ' && (keys[index - 1] ?? '') >= ' '
      await this.#prepare(`type ${quote(text)}`, key, isMore)
      if (index === 0) this.history.push(quote(text))
      this.#input(key, index === keys.length - 1)
    }
  }

  async press(keys: string[]): Promise<void> {
    const sequences = keys.map((key) => encodeKey(key))
    for (const [index, key] of keys.entries()) {
      await this.#prepare(`press ${key}`, sequences[index] ?? '', false)
      this.history.push(key)
      this.#input(encodeKey(key, this.screen.applicationMode), index === keys.length - 1)
    }
  }

  async resize(size: Size): Promise<void> {
    await this.rest(true)
    this.#requireRunning('resize the terminal')
    this.history.push(`(${size.columns}x${size.rows})`)
    this.resizeNow(size)
    this.#before = this.screen.snapshot()
  }

  resizeNow(size: Size): void {
    this.screen.resize(size)
    this.#pty.resize(size)
    this.#steps++
    this.#pacing.disturb()
  }

  /** Ends the program as a person would: by an interrupt and, if it only waits for more keys, by closing the window. */
  async interrupt(job: Job): Promise<void> {
    if (this.#scope.signal.aborted || !job.dismiss(platform.interrupt) || platform.interrupt === 'SIGKILL') return
    this.#pacing.disturb()
    if (await this.#scope.deadline.excluding(() => this.#pacing.waitsForKeys())) job.dismiss('SIGHUP')
  }

  /** Sends bytes at once, whatever the program is doing. */
  write(input: string | Uint8Array): void {
    const bytes = Buffer.from(input)
    const isWaiting = this.#backlog.length > 0
    this.#sent += bytes.length
    this.#backlog = Buffer.concat([this.#backlog, bytes])
    if (!isWaiting) this.#drain()
  }

  #drain(): void {
    this.#backlog = this.#backlog.subarray(this.#pty.write(this.#backlog))
    if (this.#backlog.length > 0 && !this.#ending) setTimeout(() => this.#drain(), 5).unref()
  }

  async #prepare(action: string, sequence: string, isMore: boolean): Promise<void> {
    const isSignal = SIGNAL_KEYS.includes(sequence)
    await this.rest(!isMore)
    if (!isSignal || !this.#hasSeen) await this.#pacing.ready(isMore ? 'more' : isSignal ? 'signal' : 'key')
    this.#requireRunning(action)
  }

  #input(sequence: string, isLast: boolean): void {
    if (isLast) this.#before = this.screen.snapshot()
    this.#hasSeen = false
    this.#steps++
    this.#pacing.disturb(sequence === ESC)
    this.write(sequence)
  }

  #requireRunning(action: string): void {
    this.#scope.signal.throwIfAborted()
    if (this.#ending)
      throw new ScriptError('failed', `cannot ${action}: ${this.#program} ${describeEnding(this.#ending)}`)
  }

  /** Waits until the screen matches or, if that is not `wanted`, until it does not. */
  async see(search: Search, wanted: boolean): Promise<void> {
    const before = this.#before
    // Text that is absent, or that was there before the last key, proves nothing until the program has finished drawing.
    // Anything else counts as soon as it shows, since it may soon be gone.
    const needsRest = !wanted || (before !== undefined && this.#compute(before, () => hasText(before, search)))
    this.#steps++
    for (;;) {
      if (needsRest) await this.rest(true)
      const [started, version, ending] = [performance.now(), this.screen.version, this.#ending]
      if (this.#compute(this.screen.snapshot(), () => isOnScreen(this.screen, search)) === wanted) break
      if (ending) throw new ScriptError('unmet', this.#describeMiss(search, wanted, ending))
      // A long screen is slow to search, and a program that prints for ever must not take all of our time.
      const cost = performance.now() - started
      if (cost > 5) await sleep(cost * 2)
      while (this.screen.version === version && !this.#ending) await this.#nextEvent()
      this.#steps++
      this.#scope.signal.throwIfAborted()
    }
    this.#before = undefined
    this.#hasSeen = true
  }

  /** For a `see` that wants styles: how the text looks instead. */
  describeStyles(search: Search): string | undefined {
    const [first] = search.styles ? stylesOfMatches(this.screen, search) : []
    return first && `the text is there, but its style is ${first.join(',') || 'mixed'}`
  }

  #describeMiss(search: Search, wanted: boolean, ending: Ending): string {
    const what = `${quote(search.written)}${search.styles ? ` in ${search.styles.join(',')}` : ''}`
    const styles = wanted ? this.describeStyles(search) : undefined
    const miss = `${wanted ? 'no' : 'unexpected'} match for ${what} on the screen${styles ? ` (${styles})` : ''}`
    return `${miss}, and ${this.#program} ${describeEnding(ending)}`
  }

  #compute<T>({ rows }: Snapshot, work: () => T): T {
    // Making the work interruptible starts a thread, which costs more than searching a small screen.
    return rows.length < 200 ? work() : this.#scope.compute(work)
  }

  #wake(): void {
    for (const waiter of this.#waiters) waiter()
  }

  async #nextEvent(ms?: number): Promise<void> {
    this.#scope.signal.throwIfAborted()
    if (this.#ending) return
    await new Promise<void>((resolve) => {
      const waiter = (): void => {
        clearTimeout(timer)
        this.#waiters.delete(waiter)
        resolve()
      }
      const timer = ms === undefined ? undefined : setTimeout(waiter, ms)
      this.#waiters.add(waiter)
    })
  }
}

/** Variables that describe the terminal, or the lack of one, that the tests themselves run in. */
const HOST_TERMINAL =
  /^(COLUMNS|LINES|COLORTERM|TERM_PROGRAM\w*|TERMCAP|TMUX\w*|STY|NO_COLOR|FORCE_COLOR|FORCE_TTY|CI)$/

/** The command as it runs on our terminal. What the script has set itself, by `isOwn`, stays as it is. */
export function onTerminal(command: Command, isOwn: (name: string) => boolean): Command {
  // node-pty would cut the word short.
  if ([...command.args, ...Object.values(command.env)].some((word) => word?.includes('\0')))
    throw new ScriptError('broken', 'an argument or a variable holds a NUL character')
  const kept = Object.entries(command.env).filter(([name]) => isOwn(name) || !HOST_TERMINAL.test(name))
  return { ...command, env: { ...Object.fromEntries(kept), ...(!isOwn('TERM') && { TERM: 'xterm-256color' }) } }
}
