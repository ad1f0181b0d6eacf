import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Problem } from '@testscript/runtime/errors'
import { readRegularFile, relativePath, statOf, withSlashes } from '@testscript/runtime/files'
import { type CaseInfo, type Format, readSource } from '@testscript/runtime/format'
import { escapePath, glob } from 'tinyglobby'
import { FORMAT_NAMES, formatByContent, formatByExtension, formatLoader, type FormatName, FORMATS } from './formats.ts'
import { gitIgnored, isGitIgnored, rootIsIgnored } from './git-ignore.ts'
import { NEVER_SEARCHED, type ResolvedGlobs, resolveGlobs } from './globs.ts'
import type { Globs, Settings } from './options/settings.ts'
import { UsageError } from './options/validate.ts'

interface Entry extends ResolvedGlobs {
  name: FormatName
  format: Format
}

export interface Selection {
  /** Absolute paths of scripts that were named, and run whatever the globs say. */
  files?: string[]
  /** Folders that were named. If the globs find no script in one, the default globs are tried there. */
  folders?: string[]
  /** Whether to keep a script that was found. */
  selects?: (file: string, cases: () => CaseInfo[]) => boolean
  /** Whether a file or folder that was named is this project's to run. */
  owns?: (file: string) => boolean
  /** More globs to leave out, for every format. */
  exclude?: string[]
  /** The root is a directory of scripts, which has other default globs. Files that Git ignores count there too. */
  isDirectory?: boolean
  /** The project's root, where the directory is not that. */
  projectRoot?: string
}

/** Knows which files are scripts, and in which format. */
export class Catalog {
  /** Every script found so far, by absolute path with slashes, as Vitest writes it. */
  readonly scripts: Map<string, FormatName> = new Map()
  /** Files that were not taken for tests, but were probably meant as such. */
  readonly passedOver: Map<string, Problem> = new Map()
  readonly #root: string
  readonly #projectRoot: string
  readonly #entries: Entry[]
  readonly #selection: Selection
  /** The files that run whatever the globs say. */
  readonly #named = new Set<string>()
  /** All that the globs have found, whether or not it was chosen. */
  #found = new Set<string>()

  private constructor(root: string, entries: Entry[], selection: Selection) {
    this.#root = withSlashes(root)
    this.#projectRoot = selection.projectRoot ?? root
    this.#entries = entries
    this.#selection = selection
  }

  static async create(settings: Settings, selection: Selection = {}): Promise<Catalog> {
    const load = formatLoader(settings)
    const entries = FORMAT_NAMES.flatMap((name) => {
      const globs = settings.formats[name]
      const defaults = FORMATS[name][selection.isDirectory ? 'includeInDirectory' : 'include']
      const exclude = selection.exclude?.filter((pattern) => !NEVER_SEARCHED.includes(pattern)) ?? []
      return globs
        ? load(name).then((format) => ({
            name,
            format,
            ...resolveGlobs(
              { ...globs, exclude: [...globs.exclude, ...exclude] },
              defaults,
              withSlashes(settings.root),
            ),
          }))
        : []
    })
    return new Catalog(settings.root, await Promise.all(entries), selection)
  }

  get globs(): string[] {
    return this.#entries.flatMap(({ include }) => include)
  }

  /**
   * Globs for an editor, which lists each new file that matches without looking into it. Most `.sh` files are no tests, so
   * the default glob of such a format is narrowed to where its tests lie, less the other files that are there already.
   */
  async globsByName(): Promise<Globs & { include: string[] }> {
    const narrowed = this.#entries.filter(({ chosen, format }) => !chosen && format.isTest)
    if (narrowed.length > 0) await this.discover()
    const globOf = (file: string): string => escapePath(relativePath(this.#root, file))
    const include = this.#entries.flatMap((entry) => {
      if (!narrowed.includes(entry)) return entry.include
      const folders = [...this.scripts].flatMap(([file, name]) =>
        name === entry.name ? globOf(path.dirname(file)) : [],
      )
      return folders.map((folder) => `${folder && `${folder}/**/`}*${FORMATS[entry.name].extension}`)
    })
    const others = [...this.#found].filter((file) => !this.scripts.has(file)).map(globOf)
    return { include: [...new Set(include)], exclude: others }
  }

  /** The format whose globs match a file, even one that was never looked for, or that is no test. */
  formatNameOf(given: string): FormatName | undefined {
    const file = withSlashes(given)
    const name = this.scripts.get(file) ?? this.#entryFor(file)?.name
    return name && (this.scripts.has(file) || statOf(file)?.isFile()) ? name : undefined
  }

  formatOf(file: string): Format | undefined {
    const wanted = this.formatNameOf(file)
    return this.#entries.find(({ name }) => name === wanted)?.format
  }

  /** The cases that show without running the script. */
  casesOf(file: string): CaseInfo[] {
    const format = this.formatOf(file)
    return format && isTest(format, file) ? casesOf(format, file, this.#projectRoot) : []
  }

  /** Whether the command line's paths and filters take in a file that has no cases. */
  selects(file: string): boolean {
    return this.#selection.selects?.(file, () => []) ?? true
  }

  /** Looks for all scripts afresh, and returns their paths in order. */
  async discover(): Promise<string[]> {
    const ignored =
      !this.#selection.isDirectory && this.#entries.some(({ chosen }) => !chosen) ? gitIgnored(this.#root) : []
    const found = await Promise.all(this.#walks().map((entries) => this.#walk(entries, ignored)))
    this.scripts.clear()
    const { files = [], folders = [], owns = () => true } = this.#selection
    const all = found.flat()
    const bare = folders.filter(
      (folder) =>
        owns(folder) && !all.some((file) => file.startsWith(`${withSlashes(folder)}/`) && this.#isScript(file)),
    )
    const defaults = FORMAT_NAMES.flatMap((name) => (FORMATS[name].isOnByDefault ? FORMATS[name].include : []))
    const inFolders = await Promise.all(
      bare.map((cwd) => glob(defaults, { cwd, ignore: NEVER_SEARCHED, dot: true, absolute: true })),
    )
    for (const file of [...files.filter(owns), ...inFolders.flat()]) this.#named.add(withSlashes(file))
    this.#found = new Set([...all, ...this.#named])
    const parts = this.#notTests(files)
    for (const file of this.#found) if (!parts.has(file)) this.#admit(file)
    for (const { name, chosen, include, exclude, matches, format } of this.#entries) {
      const isScript = (file: string): boolean => matches(relativePath(this.#root, file)) && isTest(format, file)
      if (!chosen || this.#named.size > 0 || all.some(isScript)) continue
      const what = format.isTest ? 'no file with a test header' : 'no file'
      const left = exclude.filter((pattern) => !NEVER_SEARCHED.includes(pattern) && !pattern.endsWith('/**/**'))
      const hint = left.length > 0 ? `, outside ${JSON.stringify(left)}` : ''
      throw new UsageError(`${name}.include matches ${what} in ${this.#root}: ${JSON.stringify(include)}${hint}`)
    }
    return [...this.scripts.keys()].sort()
  }

  /** Looks at one file again, after it was added, changed or removed. Returns whether it is a script now. */
  refresh(given: string): boolean {
    const file = withSlashes(given)
    const known = this.scripts.delete(file)
    const entry = statOf(file)?.isFile() ? this.#entryFor(file) : undefined
    if (!entry) return false
    const mayBeIgnored = !known && !entry.chosen && !this.#named.has(file)
    if (mayBeIgnored && isGitIgnored(this.#root, file)) return false
    this.#found.add(file)
    return (known || !this.#notTests(this.#selection.files).has(file)) && this.#admit(file)
  }

  /** The files that only serve as parts of others, unless they were asked for by name. */
  #notTests(named: string[] = []): Set<string> {
    const parts = this.#entries.flatMap((entry) => {
      const own = entry.format.notTests ? [...this.#found].filter((file) => this.#entryFor(file) === entry) : []
      return entry.format.notTests?.(own, this.#projectRoot) ?? []
    })
    return new Set(parts.filter((file) => !named.includes(file)))
  }

  /** The formats with default globs share one walk of the tree. */
  #walks(): Entry[][] {
    const shared = this.#entries.find(({ chosen }) => !chosen)?.exclude
    const plain = this.#entries.filter(({ chosen, exclude }) => !chosen && isDeepStrictEqual(exclude, shared))
    return [plain, ...this.#entries.filter((entry) => !plain.includes(entry)).map((entry) => [entry])]
  }

  async #walk(entries: Entry[], ignored: string[]): Promise<string[]> {
    const [first] = entries
    if (!first) return []
    const skipped = first.chosen || rootIsIgnored(ignored) ? [] : ignored
    const folders = skipped.filter((name) => name.endsWith('/')).map((name) => `${escapePath(name)}**`)
    const files = await glob(
      entries.flatMap(({ include }) => include),
      {
        cwd: this.#root,
        ignore: [...first.exclude, ...folders],
        dot: true,
        expandDirectories: false,
      },
    )
    const skippedFiles = new Set(skipped)
    return files.filter((file) => !skippedFiles.has(file)).map((file) => withSlashes(path.resolve(this.#root, file)))
  }

  #entryFor(file: string): Entry | undefined {
    const relative = relativePath(this.#root, file)
    const matching = this.#entries.filter(({ matches }) => matches(relative))
    const named = this.#named.has(file)
    const own = formatByExtension(file)
    // A file with a format's extension belongs to that format, however wide the globs of another are.
    if (own) return (named ? this.#entries : matching).find(({ name }) => name === own)
    const fallback = named && formatByContent(file)
    return matching[0] ?? this.#entries.find(({ name }) => name === fallback)
  }

  #isScript(file: string): boolean {
    const entry = this.#entryFor(file)
    return entry !== undefined && isTest(entry.format, file)
  }

  #admit(file: string): boolean {
    const entry = this.#entryFor(file)
    this.passedOver.delete(file)
    if (!entry) return false
    if (!isTest(entry.format, file)) {
      const problem = statOf(file)?.isFile() && entry.format.whyNotTest?.(readRegularFile(file))
      if (problem && this.selects(file)) this.passedOver.set(file, problem)
      return false
    }
    if (this.#selection.selects?.(file, () => casesOf(entry.format, file, this.#projectRoot)) === false) return false
    this.scripts.set(file, entry.name)
    return true
  }
}

/** If the script cannot be read, it has no cases, and running it says why. */
function casesOf(format: Format, file: string, root: string): CaseInfo[] {
  try {
    return format.parse(readSource(file), root)
  } catch {
    return []
  }
}

function isTest(format: Format, file: string): boolean {
  try {
    return format.isTest?.(readRegularFile(file)) ?? true
  } catch {
    // It may be a test, so let it fail with the reason, rather than vanish.
    return statOf(file)?.isFile() ?? false
  }
}
