import type { FormatName, RunOptions, Settings } from '@testscript/engine'
import type { HitsByFile, Outcome } from '@testscript/runtime/case'
import type { CaseInfo } from '@testscript/runtime/format'
import type { ProvidedContext, SerializedConfig } from 'vitest'

// What crosses between the main process and the workers.

export const PROVIDED_KEY = 'vitest-testscript'
/** Where programs are to write what they execute. Every project gets it, so the builder's scripts count too. */
export const COVERAGE_KEY = 'vitest-testscript:coverage'
export const SHELL_PLAN_KEY = 'vitest-testscript:shell-plan'

/** Starts a log that is meant for the UI, and is kept from the terminal. */
export const TRANSCRIPT_HEADING = '[transcript]\n'

/** To the workers, through `provide`. The project that has the plugin gets it too, for its ordinary test files. */
export interface Provided extends Pick<RunOptions, 'isDebugged' | 'inspect'> {
  settings: Settings
  /** From the command line; it overrides every time limit but the watchdog's. */
  timeout?: number
  verbose?: boolean
  /** Log each case's whole transcript, for the Console tab of the UI and the HTML report. */
  attachTranscripts?: boolean
  /** The host's own values of the variables that Vite overwrites in a worker. */
  overwritten?: Record<string, string>
}

/** What a run asks of scripts, from what Vitest hands to a worker or to the pool. */
export function runOptionsOf(
  { timeout, verbose, attachTranscripts, isDebugged, inspect }: Provided,
  config: SerializedConfig,
  context: Partial<ProvidedContext>,
): RunOptions {
  return {
    timeout,
    isDebugged,
    inspect,
    verbose: Boolean(verbose || attachTranscripts),
    update: config.snapshotOptions.updateSnapshot,
    coverage: config.coverage.enabled,
    coverageDirectory: context[COVERAGE_KEY],
    shellPlan: context[SHELL_PLAN_KEY],
    choosesByName: Boolean(config.testNamePattern),
  }
}

/** Back from the workers, as `meta.testscript` of each case that ran. */
export interface CaseMeta
  extends Pick<CaseInfo, 'reference' | 'shell'>, Pick<Outcome, 'verdict' | 'reason' | 'keptAt'> {
  updated?: string[]
  warnings?: string[]
  /** About the run as a whole, such as how a program was built. */
  notes?: string[]
  /** Only in a verbose run. */
  transcript?: string
  coverage?: HitsByFile
}

declare module 'vitest' {
  interface ProvidedContext {
    [PROVIDED_KEY]: Provided
    [COVERAGE_KEY]: string | undefined
    [SHELL_PLAN_KEY]: string | undefined
  }
  interface TaskMeta {
    testscript?: CaseMeta
    /** On a test file: what each of its builders runs, or only the settings of its fixture, for watch mode. */
    testscriptBuilders?: { settings: Settings; formatOf?: Record<string, FormatName>; directory?: string }[]
  }
}
