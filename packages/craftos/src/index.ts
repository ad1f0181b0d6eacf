import type { Format } from '@testscript/runtime'

export interface CraftosOptions {
  executable: string
  /** Guest path to absolute host path. None for the default folders. */
  mounts: Record<string, string> | undefined
  packagePath: string[]
  timeout: number
  /** None to take it from the environment. */
  watchdog: number | undefined
}

export function craftos(_options: CraftosOptions): Format {
  throw new Error('the craftos format is not built yet')
}
