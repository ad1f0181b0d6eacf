import type { Host } from '@testscript/runtime/case'
import type { CaseInfo } from '@testscript/runtime/format'
import type { RunOptions } from '../host.ts'
import type { ScriptFile } from '../loader.ts'
import type { Settings } from '../options/settings.ts'
import type { Failure, Result } from '../result.ts'

// The messages between the engine and a runner, which is the process that runs scripts.

/** A setup module with all that it imports, as Vite compiles them for its module runner. */
export interface CompiledSetup {
  file: string
  /** By URL, the setup module first. Any other URL that they import is one of `ownUrls`, or one of Node's modules. */
  modules: Map<string, { id: string; code: string }>
  /** The URLs by which they import `defineSetup`. */
  ownUrls: string[]
}

/** An error of the setup module's that no script was waiting for. */
export interface Unhandled {
  error: { name: string; message: string; stack: string | undefined }
  origin: NodeJS.UncaughtExceptionOrigin
}

/** All that the scripts of one run share. */
export interface SharedRun {
  settings: Settings
  options: RunOptions
  setup?: CompiledSetup | undefined
  variables: Pick<Host, 'inherited' | 'testEnv'>
}

/** A runner opens a script when it first hears of it, and keeps it open until it is told to close it. */
export type RunnerRequest = ScriptFile & ({ type: 'list' | 'close' } | { type: 'run'; index: number })

/** `forget` takes the place of `close` for a script that `closesAtOnce`, and gets no answer. */
export type ToRunner =
  | { type: 'preload'; settings: Settings }
  | { type: 'start'; sharedRun: SharedRun }
  | { type: 'cancel' }
  | { type: 'forget'; file: string }
  | RunnerRequest

/** The answer to `list`, to `run` or to `close`. It is empty if the request was cancelled. */
export interface RunnerReply {
  cases?: CaseInfo[]
  /** With `cases`: closing the script takes no work, so nobody need wait for it. */
  closesAtOnce?: boolean
  result?: Result
  failure?: Failure
}

export interface FromRunner extends RunnerReply {
  /** A script has one request at a time. */
  file: string
  /** The share of its recent time that the runner spent at work, from 0 to 1. */
  load: number
}
