import path from 'node:path'
import { Catalog, combineSetups, formatLoader, resolveSettings, type Settings } from '@testscript/engine'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import { withSlashes } from '@testscript/runtime/files'
import type { CheckContext, Source } from '@testscript/runtime/format'
import { type Dialect, DIALECTS } from '@testscript/txtar'
import type { ProjectDescription } from './description.ts'

/** The options that hold for a file, and the names that its project adds to the language. */
export class Project {
  readonly settings: Settings
  readonly context: CheckContext
  readonly dialect: Dialect
  readonly #catalog: Catalog
  readonly #scripts: string[] | undefined

  private constructor({ settings, commands, conditions, scripts }: ProjectDescription, catalog: Catalog) {
    // Checking needs only the names. The functions stay in the process that loaded the setup module.
    const named = <T>(names: string[], value: T): Record<string, T> =>
      Object.fromEntries(names.map((name) => [name, value]))
    const own = { commands: named(commands, () => {}), conditions: named(conditions, () => false) }
    const extensions = combineSetups([{ conditions: settings.conditions }, own])
    this.settings = settings
    this.context = { root: settings.root, programs: new Set(Object.keys(settings.bin)), extensions }
    this.dialect = DIALECTS[settings.formats.txtar?.dialect ?? 'go']
    this.#catalog = catalog
    this.#scripts = scripts
  }

  static async create(description: ProjectDescription): Promise<Project> {
    return new Project(description, await Catalog.create(description.settings))
  }

  static withDefaults(root: string): Promise<Project> {
    return Project.create({ settings: resolveSettings({}, root), commands: [], conditions: [] })
  }

  /** Whether the project's globs take the file for a `.txtar` script, whatever its extension. */
  isTxtar(file: string): boolean {
    return path.extname(file) === '.txtar' || this.#catalog.formatNameOf(file) === 'txtar'
  }

  /** What `check` finds in the text, which need not have been saved. */
  async check(source: Source, isTxtar: boolean): Promise<Problem[]> {
    const { root, formats } = this.settings
    const txtar = formats.txtar ?? resolveSettings({}, root).formats.txtar
    const format = isTxtar ? await formatLoader({ formats: { txtar } })('txtar') : this.#catalog.formatOf(source.path)
    if (!format) return []
    if (format.isTest?.(source.bytes) === false) return [format.whyNotTest?.(source.bytes) ?? []].flat()
    try {
      const problems = await format.check(source, this.context)
      // Problems at line 0 are about the file as a test. A file that others only include is not a test, and needs no command.
      const isTest = !isTxtar || this.#scripts?.includes(withSlashes(source.path)) !== false
      return problems.filter(({ line }) => isTest || line > 0)
    } catch (error) {
      return [{ line: 0, message: messageOf(error) }]
    }
  }
}
