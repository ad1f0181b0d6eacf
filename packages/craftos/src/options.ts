export interface CraftosSettings {
  executable: string
  /** Guest path to absolute host path. None for the default folders. */
  mounts: Record<string, string> | undefined
  packagePath: string[]
  timeout: number
  /** How long code may run without yielding. */
  yieldTimeout: number
  /** None to take it from the environment. */
  watchdog: number | undefined
}
