import type { Settings } from '@testscript/engine'

/** What a config says about one project's scripts. Plain data, since it comes from another process. */
export interface ProjectDescription {
  settings: Settings
  /** The names of the setup module's commands and conditions. */
  commands: string[]
  conditions: string[]
  /** The files that were tests when the config was read. None are listed where there is no config. */
  scripts?: string[]
}

export interface ConfigDescription {
  projects: ProjectDescription[]
  /** The files that were read to learn this. */
  files: string[]
  /** Why the config, or one of its setup modules, could not be loaded. */
  error?: string
}
