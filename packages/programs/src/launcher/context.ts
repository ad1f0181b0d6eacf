import type { CodeCache } from './code-cache.ts'
import type { Internals } from './internals.ts'
import type { Resolutions } from './resolutions.ts'
import type { Sources } from './sources.ts'

/** What the launcher's two loaders work with. The caches change how long a run takes, and nothing else. */
export interface Context {
  sources: Sources
  internals: Internals | undefined
  resolutions: Resolutions | undefined
  codeCache: CodeCache | undefined
  /** The real path of the main module, once Node has named it. */
  main: string | undefined
}
