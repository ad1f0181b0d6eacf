import path from 'node:path'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { isWithin, makeDirectories, relativePath, writeRegularFile } from '@testscript/runtime/files'
import type { ScriptState } from '@testscript/runtime/script'
import type { Section } from './archive.ts'

/** A section's name may start with one of these, to lie outside the work directory. */
export const OTHER_FOLDER: RegExp = /^\$(?:(HOME|EXPECTED)|\{(HOME|EXPECTED)\})\//

/** What sections need of their script. */
type SectionsOwner = ScriptState & { expectedDir: string }

/** The sections that a running script has unpacked. */
export class Sections {
  /** The script's own, by absolute path. */
  readonly own: Map<string, Section> = new Map()
  /** For one that came from elsewhere, by absolute path, the file that it is in. */
  readonly included: Map<string, string> = new Map()
  readonly #script: SectionsOwner
  readonly #folders: Record<string, string>

  constructor(script: SectionsOwner) {
    this.#script = script
    const { directory } = script.run.scope
    this.#folders = { HOME: path.join(directory, 'home'), EXPECTED: script.expectedDir }
  }

  /** `from` is the file that they are in, if that is not the script. Then the script's own of the same names stay. */
  unpack(sections: Section[], { from, mustBeUnique }: { from?: string; mustBeUnique: boolean }): void {
    const made = new Set([this.#script.workDir])
    const seen = new Set<string>()
    for (const section of sections) {
      try {
        const file = this.#pathOf(section.name)
        if (mustBeUnique && seen.has(file)) throw new Error('an earlier section has that name')
        seen.add(file)
        if (from !== undefined && this.own.has(file)) continue
        if (!made.has(path.dirname(file))) makeDirectories(path.dirname(file))
        made.add(path.dirname(file))
        writeRegularFile(file, section.data)
        if (from === undefined) this.own.set(file, section)
        else this.included.set(file, from)
      } catch (error) {
        throw new ScriptError('broken', `cannot unpack section ${section.name}: ${messageOf(error)}`)
      }
    }
  }

  /** The name that a section would need, to be unpacked to `file`. Returns undefined if no section can be. */
  nameFor(file: string): string | undefined {
    const { workDir } = this.#script
    const [variable, folder = workDir] = Object.entries(this.#folders).find(([, each]) => isWithin(each, file)) ?? []
    if (!isWithin(folder, file) || folder === file) return undefined
    const name = relativePath(folder, file).replaceAll('$', '$$$$')
    return name !== name.trim() || /[\r\n]/.test(name) ? undefined : variable ? `$${variable}/${name}` : name
  }

  #pathOf(name: string): string {
    const [prefix = '', bare, braced] = OTHER_FOLDER.exec(name) ?? []
    const folder = this.#folders[bare ?? braced ?? ''] ?? this.#script.workDir
    const file = path.resolve(folder, this.#script.expand(name.slice(prefix.length)))
    if (file === folder || !isWithin(folder, file)) throw new Error('it lies outside the work directory')
    return file
  }
}
