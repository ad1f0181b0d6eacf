export interface CraftosSettings {
  executable: string
  /** Guest path to absolute host path. It is undefined for the default folders. */
  mounts: Record<string, string> | undefined
  packagePath: string[]
  timeout: number
  /** How long code may run without yielding. */
  yieldTimeout: number
  /** Leave it undefined to take it from the environment. */
  watchdog: number | undefined
}
