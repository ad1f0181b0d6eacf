import type { CaseInfo, LineHits, Outcome } from '@testscript/runtime'
import type { FormatName, Settings } from './options/settings.ts'

// What crosses between the main process and the workers.

export const PROVIDED_KEY = 'vitest-testscript'
/** Where programs are to write what they execute. Every project gets it, so the builder's scripts count too. */
export const COVERAGE_KEY = 'vitest-testscript:coverage'

/** Starts a log that is meant for the UI, and is kept from the terminal. */
export const TRANSCRIPT_HEADING = '[transcript]\n'

/** To the workers, through `provide`. */
export interface Provided {
  settings: Settings
  /** The scripts whose format their extension does not tell. */
  formatOf: Record<string, FormatName>
  timeout: number | undefined
  verbose: boolean
  /** Log each case's whole transcript, for the Console tab of the UI and the HTML report. */
  attachTranscripts: boolean
  /** No code of the user's runs in the worker. */
  isAlone?: boolean
  /** How many scripts one worker may run at once; none for as many as the processors allow. */
  concurrency: number | undefined
}

/** Back from the workers, as `meta.testscript` of each case that ran. */
export interface CaseMeta
  extends Pick<CaseInfo, 'reference' | 'shell'>, Pick<Outcome, 'verdict' | 'reason' | 'keptAt'> {
  updated?: string[]
  warnings?: string[]
  /** Only in a verbose run. */
  transcript?: string
  coverage?: LineHits
}

declare module 'vitest' {
  interface ProvidedContext {
    [PROVIDED_KEY]: Provided
    [COVERAGE_KEY]: string | undefined
  }
  interface TaskMeta {
    testscript?: CaseMeta
    /** On a test file: what each of its builders runs, for watch mode. */
    testscriptBuilders?: (Pick<Provided, 'settings' | 'formatOf'> & { directory: string })[]
  }
}
