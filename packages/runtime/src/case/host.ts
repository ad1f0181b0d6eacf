import type { ScriptError } from '../errors.ts'
import type { Launch } from '../platform/index.ts'
import type { Extensions } from '../script/api.ts'

/** An entry of the `bin` option, or the reason why it is missing or did not build. */
export type Program = Launch | { error: ScriptError }

/** The program that judges meaning: `claude`, or any that reads a prompt and prints an answer. */
export type JudgeOption = 'claude' | { command: string[]; model?: string }

/** What a format may know of the run that it is part of. */
export interface Host {
  /** The project's root. */
  root: string
  /** The variables that the user started the run with, without those that the test runner added. */
  inherited: NodeJS.ProcessEnv
  /** Vitest's `test.env`, which every script gets as it is. */
  testEnv: Record<string, string>
  /** The `env` option, not yet expanded. */
  env: Record<string, string>
  /** The `bin` option, ready to start. */
  programs: ReadonlyMap<string, Program>
  extensions: Extensions
  judge: JudgeOption | undefined
  /** Ask the judge even where a verdict is recorded. */
  rejudge?: boolean
  /** Only the run's coverage is wanted, so every semantic check passes. */
  skipsJudging?: boolean
  /** False where new snapshots would not be written either, as in CI. */
  writesRecords?: boolean
  keepWork: boolean
  /** From the command line. It overrides the options and the `TIMEOUT` header. */
  timeout: number | undefined
  /** Somebody is debugging the run. */
  isDebugged?: boolean
  /** Rewrite expectations that are not met. */
  update: boolean
  /** Outcomes carry their whole transcript, even for cases that pass. */
  verbose: boolean
  /** Coverage is being collected. */
  coverage: boolean
  /** Cases are filtered by name, so nobody would notice if `load` failed to list one. */
  choosesByName?: boolean
}
