import fs from 'node:fs'
import { mountedFolders } from '@testscript/craftos'
import { statOf } from '@testscript/runtime'
import { locateShell, parseShell } from '@testscript/sh'
import type { Vitest } from 'vitest/node'
import type { FormatName, Settings } from '../options/settings.ts'
import { programInputs } from '../programs/index.ts'
import { Reach } from './reach.ts'

/** Which scripts to run again when a file changes. Watch mode, `related` and `--changed` all ask this. */
export class Dependents {
  readonly #settings: Settings
  readonly #reach: Reach

  constructor(settings: Settings) {
    this.#settings = settings
    this.#reach = new Reach(settings)
  }

  /** Learns what the programs are made from now. That builds them, so the workers find them ready. */
  async refresh({ config }: Vitest): Promise<void> {
    this.#reach.inputs = await programInputs(this.#settings, config.coverage.enabled)
  }

  forget(file: string): void {
    this.#reach.forget(file)
  }

  /** What must be watched even if it lies outside the project. */
  get files(): string[] {
    return [...this.#reach.inputs.values(), this.#shellFiles(), this.#mounts()].flat()
  }

  /** Those of `scripts` that depend on `changed`. With `byName`, also those that merely name it. */
  of(changed: string, scripts: ReadonlyMap<string, FormatName>, byName: boolean): string[] {
    if (scripts.has(changed)) return []
    const programs = this.#reach.programsAffectedBy(changed)
    const shellChanged =
      this.#shellFiles().includes(changed) || this.#shells().some(({ program }) => programs.has(program))
    const mountChanged = this.#mounts().some((folder) => changed.startsWith(`${folder}/`))
    const depends = ([script, format]: [string, FormatName]): boolean => {
      if (format === 'craftos') return mountChanged
      if (format === 'sh' && shellChanged) return true
      // Recorded verdicts lie beside the script, under its name.
      if (byName && changed.startsWith(`${script}.`) && changed.endsWith('.json')) return true
      return (byName || programs.size > 0) && this.#reach.touches(script, programs, byName ? changed : undefined)
    }
    return [...scripts]
      .filter(depends)
      .map(([script]) => script)
      .filter((script) => statOf(script))
  }

  #shells(): ReturnType<typeof parseShell>[] {
    return this.#settings.formats.sh?.shells.map((label) => parseShell(label, this.#settings.root)) ?? []
  }

  #shellFiles(): string[] {
    const files = this.#shells().flatMap((shell) => locateShell(shell, this.#settings.root) ?? [])
    return files.flatMap((file) => (statOf(file) ? [file, fs.realpathSync(file)] : file))
  }

  #mounts(): string[] {
    const { formats, root } = this.#settings
    return formats.craftos ? mountedFolders(formats.craftos, root) : []
  }
}
