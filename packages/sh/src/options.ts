export interface ShSettings {
  /** None to let each file's `#!` line decide. */
  shells: string[]
  timeout: number
  strictHeaders: boolean
  /** Where a test starts, before variables are expanded. None for the project's root. */
  cwd?: string
}
