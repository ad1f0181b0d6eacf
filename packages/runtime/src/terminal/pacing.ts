import { performance } from 'node:perf_hooks'
import type { Activity, Pty } from '../platform/pty.ts'

/** All limits are in milliseconds of the program's own time, which stands still while it waits for a processor. */
const LIMITS = {
  /** A timer as short as this may be about to draw: a debounce, or a throttled render. */
  timer: 500,
  /** How long a program may take to come to rest. Some never do. */
  rest: 1000,
  /** The same, once it has shown that it does not. */
  restless: 250,
  /** Before it has shown that, how long it may compute on top of its time to come to rest. */
  computing: 3000,
  /** Programs wait this long for the rest of an escape sequence. vi is the slowest. */
  escape: 1000,
  /** How long a program may take to ask for input, before it is typed ahead. */
  reading: 5000,
  /** How often a program that does not seem to read is checked for raw mode. */
  mode: 100,
  /** Where nothing tells what the processes do, a silence this long counts as rest. */
  silence: 50,
}

/** Output counts as time too, since a program that waits for us to read it uses little processor time. */
const BYTES_PER_MS = 1000
/** A program may seem busy yet make no progress, as after Ctrl-S. So at least this share of real time counts. */
const SLOWEST_RATE = 0.1

/** What pacing needs to know of a terminal. */
export interface Paced {
  pty: Pty
  hasEnded: () => boolean
  /** How many bytes the program has written. */
  written: () => number
  /** How many bytes it has been sent, as keys or as the emulator's answers. */
  sent: () => number
  /** Whether some of those have found no room in the terminal yet. */
  hasBacklog: () => boolean
  /** Waits for output or the program's end, or at most `ms`. Rejects when the script is over. */
  nextEvent: (ms: number) => Promise<void>
}

/** One look at the program. */
interface Look {
  /** It has read all its input, and sleeps. */
  isIdle: boolean
  /** It is undefined where the system will not say. */
  activity: Activity | undefined
  /** Its own time since the wait began. */
  spent: number
  /** How much of that it spent on a processor. */
  computed: number
}

/** Decides when a program has drawn what it is going to, and when it can take a key. */
export class Pacing {
  readonly #terminal: Paced
  /** The last wait for rest reached its limit. */
  #isRestless = false
  /** The last wait for it to read reached its limit. */
  #typesAhead = false
  /** It asked for its first input without raw mode. */
  #readsLines = false
  /** The last look, if it found the program idle. */
  #idle: { look: Look; traffic: number; time: number } | undefined
  #afterEscape = false

  constructor(terminal: Paced) {
    this.#terminal = terminal
  }

  /** Call when the program is given something to react to. */
  disturb(isEscape = false): void {
    this.#idle = undefined
    this.#afterEscape = isEscape
  }

  /** Waits until the program has read its input and gone to sleep. With `timers`, also until none is about to fire. */
  async rest(timers: boolean): Promise<void> {
    const escapes = timers && this.#afterEscape
    const limit = escapes ? LIMITS.escape * 1.1 : this.#isRestless ? LIMITS.restless : LIMITS.rest
    const horizon = escapes ? LIMITS.escape : Math.min(LIMITS.timer, limit)
    await this.#until(({ isIdle, activity, spent, computed }) => {
      const isOver = spent - (this.#isRestless ? 0 : Math.min(computed, LIMITS.computing)) > limit
      const isDue = activity ? activity.timer <= horizon : escapes && spent < LIMITS.timer * 1.1
      const rests = isIdle && !(timers && isDue)
      if (rests && isDue) return true
      if (rests || isOver) this.#isRestless = !rests
      return rests || isOver
    })
    if (timers) this.#afterEscape = false
  }

  /**
   * Waits until the program asks for input. A key that came sooner would be echoed and edited by the terminal, so that
   * Enter became a line feed and Ctrl-C a signal. `more` is the rest of a text, and a `signal` is also of use to a
   * program that never reads.
   */
  async ready(input: 'key' | 'more' | 'signal'): Promise<void> {
    const limit = input === 'signal' ? LIMITS.rest : LIMITS.reading
    const { pty, written, sent } = this.#terminal
    let [nextCheck, isChecked] = [LIMITS.mode, false]
    await this.#until(({ isIdle, activity, spent }) => {
      const reads = isIdle ? (activity?.reads ?? 'perhaps') : 'no'
      if (input === 'more' && (reads !== 'no' || this.#isRestless)) return true
      const checks =
        reads !== 'yes' &&
        (spent >= nextCheck || (reads === 'perhaps' && !isChecked) || (this.#isRestless && !isChecked))
      if (checks) [nextCheck, isChecked] = [spent + LIMITS.mode, true]
      if (reads === 'yes' || (checks && pty.isRaw())) {
        this.#typesAhead = this.#readsLines = false
        return true
      }
      // With no evidence, a program that has printed and then kept silent is most likely asking for a line.
      const asksForLine = activity ? sent() === 0 : written() > 0 && spent > LIMITS.timer
      if (reads === 'perhaps' && (this.#readsLines ||= asksForLine)) return true
      return (this.#typesAhead ||= spent > limit)
    })
  }

  /** Whether the program comes to rest with nothing to wait for but the terminal. */
  async waitsForKeys(): Promise<boolean> {
    await this.rest(false)
    const activity = this.#idle?.look.activity
    return !this.#terminal.hasEnded() && activity?.reads === 'yes' && activity.timer > LIMITS.timer
  }

  async #until(isDone: (look: Look) => boolean): Promise<void> {
    const { pty, hasEnded, written, sent, hasBacklog, nextEvent } = this.#terminal
    // One step often follows another at once, and then the last look still holds.
    const recent = this.#idle
    const isFresh = recent?.traffic === written() + sent() && performance.now() - recent.time < 1
    if (isFresh && isDone({ ...recent.look, spent: 0, computed: 0 })) return
    let last = { time: performance.now(), written: written(), cpu: Infinity }
    let [spent, computed, silence] = [0, 0, 0]
    for (let pause = 1; !hasEnded(); pause = Math.min(pause * 1.5, 20)) {
      const [sentBefore, hadBacklog] = [sent(), hasBacklog()]
      // In this order: input wakes the program, which then writes, and then sleeps.
      const isUnread = await pty.hasUnreadInput()
      const activity = pty.activity()
      pty.flush()
      // The output may have held a question, whose answer the program has yet to read.
      const hasInput = isUnread || hadBacklog || sent() > sentBefore
      const now = { time: performance.now(), written: written(), cpu: activity?.cpu ?? 0 }
      const elapsed = now.time - last.time
      silence = hasInput || now.written > last.written ? 0 : silence + elapsed
      const [cpu, output] = [Math.max(now.cpu - last.cpu, 0), (now.written - last.written) / BYTES_PER_MS]
      spent += activity?.isBusy ? Math.max(cpu, output, elapsed * SLOWEST_RATE) : elapsed
      if (activity?.isBusy && output === 0) computed += cpu
      const isIdle = !hasInput && (activity ? !activity.isBusy : silence >= LIMITS.silence)
      const look = { isIdle, activity, spent, computed }
      last = now
      this.#idle = isIdle ? { look, traffic: now.written + sent(), time: now.time } : undefined
      if (isDone(look)) return
      await nextEvent(pause)
    }
  }
}
