export interface ShSettings {
  /** None to let each file's `#!` line decide. */
  shells: string[]
  timeout: number
  strictHeaders: boolean
  /** Where a test starts, before variables are expanded. The default is the root of the project. */
  cwd?: string
}
