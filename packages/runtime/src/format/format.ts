import type { Host } from '../case/host.ts'
import type { Outcome } from '../case/outcome.ts'
import type { CaseRun } from '../case/run-case.ts'
import type { Problem } from '../errors.ts'
import type { Extensions } from '../script/api.ts'
import type { ScriptState } from '../script/state.ts'
import type { Tier } from './headers.ts'
import type { Source } from './source.ts'

/** A test case, as far as it is known without running it. */
export interface CaseInfo {
  /** Unique within its file: see `uniqueNames`. */
  name: string
  /** The names of the groups around it, outermost first. */
  suite?: string[]
  line: number
  tier: Tier
  /** Listed, but never run. */
  pending?: boolean
  /** The clause of POSIX that it pins. */
  reference?: string
  /** The shell that it runs under, if one was asked for. */
  shell?: string
}

export interface Case extends CaseInfo {
  /** Rejects only when `signal` cancels it. May be called again, for a retry. */
  run: (signal: AbortSignal) => Promise<Outcome>
}

/** A file that is ready to run. Its cases are called one at a time, in order; some may be left out. */
export interface LoadedScript {
  cases: Case[]
  /** Releases what the cases share. A case that runs after this must still work, and `close` is then called again. */
  close?: () => Promise<void>
}

/** What `check` knows besides the file. */
export interface CheckContext {
  root: string
  /** The names in the `bin` option. */
  programs: ReadonlySet<string>
  extensions: Extensions
}

export interface FileReport {
  file: string
  problems: Problem[]
}

/** What a script depends on besides itself, as far as its format knows. */
export interface ScriptInputs {
  /** The absolute paths of the files and folders that the format itself uses for it, whether they exist or not. */
  files: string[]
  /** Globs, relative to the project's root, for all else that it reads. Without them, that may be any file. */
  declared?: string[] | undefined
}

/** All that the plugin, the builder and `check` know of a kind of script. */
export interface Format {
  /** Whether a file that the globs found is a test at all. Without this, each one is. */
  isTest?: (bytes: Buffer) => boolean
  /** For a file that is not a test: why not, if it looks as though it was meant as one. */
  whyNotTest?: (bytes: Buffer) => Problem | undefined
  /** Those of a project's files that only serve as parts of others. */
  notTests?: (files: string[], root: string) => string[]
  /** The cases that show without running anything. It never throws on a malformed script. */
  parse: (source: Source, root: string) => CaseInfo[]
  /** For watch mode and `--changed`. Never throws on a malformed script. */
  inputs?: (source: Source, root: string) => ScriptInputs
  check: (source: Source, context: CheckContext) => Problem[] | Promise<Problem[]>
  /** Checks all of a project's scripts in one go, with those of their other files that `wanted` accepts. */
  lint?: (scripts: string[], root: string, wanted: (file: string) => boolean) => Promise<FileReport[]>
  /** A `ScriptError` from here fails the file as a whole. `signal` cancels whatever it starts. */
  load: (source: Source, host: Host, signal: AbortSignal) => LoadedScript | Promise<LoadedScript>
  /** Starts a script with no file of its own, as far as its setup hooks, for the fixture of a test file. */
  open?: (run: CaseRun) => Promise<DrivenScript>
}

/** A script whose steps come from a test file. */
export interface DrivenScript {
  script: ScriptState
  /** Runs a text of the format, as a part of the script. */
  runText: (text: string) => Promise<void>
}

/** Editors run one case by its full name, so a repeated one gets ` #2`, ` #3` and so on. */
export function uniqueNames<T extends CaseInfo>(cases: T[]): T[] {
  const counts = new Map<string, number>()
  const keyOf = (info: T, name: string): string => [...(info.suite ?? []), name].join(' ')
  return cases.map((info) => {
    let name = info.name
    let count = counts.get(keyOf(info, name)) ?? 0
    while (counts.has(keyOf(info, name))) name = `${info.name} #${++count}`
    counts.set(keyOf(info, name), 1).set(keyOf(info, info.name), Math.max(count, 1))
    return name === info.name ? info : { ...info, name }
  })
}
