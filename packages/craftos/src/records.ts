// What lua/host/run-tests.lua sends, one to a line. Every string is bytes: see bytes.ts.
// The host answers `ready` and each `result` with a line of two words. The first is the number of a case, counting
// from 1, or `finish`. The second is the time limit in seconds.

/** A file's number in the coverage table, one of its counters, and how far that has moved. */
export type Hit = [id: number, counter: number, count: number]

export interface LuaFailure {
  message: string
  /** Innermost first. A source is a chunk's name, such as `@/apis/stacks.lua`. */
  frames: { source: string; line: number }[]
  /** The limit that ended it: the case timeout, or the time that code may run without yielding. */
  timeout?: 'case' | 'yield'
  /** It comes from a hook, or from loading the file. */
  isOutsideCase?: boolean
  /** It only says that the case was cut short by a crash, which has a record of its own. */
  isEcho?: boolean
  expected?: string
  actual?: string
}

export interface ListedCase {
  name: string
  suite: string[]
  /** The lines of the file that were on the stack when it was registered, innermost first. */
  lines: number[]
  pending?: boolean
}

/** A case has ended, or the file itself has. */
export interface CaseEnd {
  type: 'result' | 'end'
  failures: LuaFailure[]
  /** The reason, which may be empty. */
  skipped?: string
  /** The last error that ended a program under `shell.run`, whether or not the case minded. */
  crash?: LuaFailure
  /** Another computer that the case was waiting for when its time ran out. */
  busyComputer?: number
  hits: Hit[]
  needsFreshEmulator: boolean
}

/** The file has registered its cases. */
export interface Ready {
  type: 'ready'
  cases: ListedCase[]
  /** Seconds, if the file has passed a limit to libtest. */
  timeout?: number
  /** No code of the file is left to run after them. */
  hasEnded: boolean
}

/** `alive` restarts the watchdog. It comes when the emulator has started, and when `beforeAll` hooks have run. */
export type ComputerReply = { type: 'alive' } | Ready | CaseEnd

/** Another computer's program has ended with an error. */
export interface Crash {
  type: 'crash'
  computer: number
  failure: LuaFailure
}

/** These come at any time. `computer` is absent for the one that runs the tests. */
export type Notice = { type: 'print'; text: string; computer?: number } | { type: 'hits'; hits: Hit[] } | Crash
