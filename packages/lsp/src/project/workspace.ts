import path from 'node:path'
import { findConfig } from '@testscript/plugin'
import { ancestors, isWithin, relativePath } from '@testscript/runtime/files'
import { Config } from './config.ts'
import { Project } from './project.ts'

export interface Found {
  project: Project
  /** Says that a config could not be loaded, so that the project may be out of date, or not the right one. */
  warning?: string
}

/** Finds the project that a file belongs to. */
export class Workspace {
  /** The folders that the editor has open. A config is code, so none is loaded for a file outside them. */
  folders: string[] = []
  readonly #configs = new Map<string, Config>()
  readonly #onChange: () => void

  /** `onChange` is called when a config has changed. */
  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  /** The nearest config that has the plugin decides, and of its projects, the innermost around the file. */
  async find(file: string | undefined): Promise<Found> {
    const folder = file && this.folders.find((each) => isWithin(each, file))
    if (!file || !folder) return { project: await Project.withDefaults(file ? path.dirname(file) : process.cwd()) }
    let warning: string | undefined
    for (const directory of ancestors(path.dirname(file))) {
      const name = findConfig(directory)
      if (!name) continue
      const config = this.#configs.get(name) ?? new Config(name, this.#onChange)
      this.#configs.set(name, config)
      const { projects, error } = await config.loaded
      if (error !== undefined) warning ??= `${relativePath(folder, name)} could not be loaded: ${error}`
      const [project] = projects
        .filter(({ settings }) => isWithin(settings.root, file))
        .sort((a, b) => b.settings.root.length - a.settings.root.length)
      if (project) return { project, warning }
    }
    return { project: await Project.withDefaults(folder), warning }
  }

  retryBrokenConfigs(): void {
    for (const config of this.#configs.values()) void config.retryIfBroken()
  }
}
