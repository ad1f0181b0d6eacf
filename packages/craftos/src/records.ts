// What lua/host/boot.lua sends, one to a line. Every string is bytes: see bytes.ts.
// The host answers `ready` and each `result` with a line: the number of a case, counting from 1, or `finish`.

/** A file's number in the coverage table, a line, and how often it ran. */
export type Hit = [id: number, line: number, count: number]

export interface LuaFailure {
  message: string
  /** Innermost first. A source is a chunk's name, such as `@/apis/stacks.lua`. */
  frames: { source: string; line: number }[]
  timeout?: boolean
  expected?: string
  actual?: string
}

export interface ListedCase {
  name: string
  suite: string[]
  line: number
  pending?: boolean
}

/** A case has ended, or the file itself has. */
export interface Verdict {
  type: 'result' | 'end'
  failure?: LuaFailure
  hits: Hit[]
}

/** The file has registered its cases. `timeout` is the limit for each, in seconds. */
export interface Ready {
  type: 'ready'
  cases: ListedCase[]
  timeout: number
  /** No code of the file is left to run after them. */
  hasEnded: boolean
}

export type Answer = { type: 'hello' } | Ready | Verdict

export type LuaRecord = Answer | { type: 'print'; text: string }
