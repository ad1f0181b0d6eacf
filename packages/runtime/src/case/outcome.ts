import type { ScriptError } from '../errors.ts'

/** How often the parts of a file ran. Its lists are whole and in the same order every time, so they add up by index. */
export interface FileHits {
  lines: Record<number, number>
  functions?: { name: string; line: number; count: number }[]
  branches?: { type: 'if' | 'switch' | 'binary-expr'; line: number; arms: { line: number; count: number }[] }[]
}

/** By absolute path. */
export type HitsByFile = Record<string, FileHits>

/** How a case went. */
export interface Outcome {
  /** `xfail` failed as expected and counts as a pass; `xpass` should have failed and counts as a failure. */
  verdict: 'pass' | 'fail' | 'timeout' | 'skip' | 'xfail' | 'xpass'
  /** At least one for `fail`, `timeout` and `xpass`; the expected failures for `xfail`. */
  errors: ScriptError[]
  /** Why it was skipped or expected to fail. */
  reason?: string
  /** With the phases that passed folded away. */
  transcript: string
  /** In a verbose run: what the case started with, and the transcript with nothing folded. */
  full?: { preamble: string; transcript: string }
  /** What a case that passed has printed, to be shown as Vitest shows `console.log`. */
  printed?: string
  warnings: string[]
  /** What update mode rewrote, such as `section want`. */
  updated: string[]
  /** The scratch directory, if it was kept. */
  keptAt?: string
  coverage?: HitsByFile
  /** Milliseconds. */
  duration: number
}
