import type { Compiler } from '../build/compiler.ts'
import type { Pack } from '../pack.ts'
import {
  type Compiled,
  COMPILED_EXTENSION,
  importKey,
  type ImportKind,
  isDependency,
  isPathLike,
  needsCompiling,
  packageNameOf,
  type Plan,
  type Redirect,
  sourceCandidates,
  sourceMapComment,
} from '../plan.ts'
import { disk, fileOf, fs, Module, path, url } from './builtins.ts'

/** Node quotes the source's line for an uncaught error only if the code names a map. The real one is given to it later. */
const MAP_TO_COME = `\n//# source${'MappingURL'}=data:,`

/** The program's sources as the launcher sees them: from the plan where that has the answer, or else from the compiler. */
export class Sources {
  /** The mappings of each source that has been loaded. */
  readonly mappings: Map<string, () => string> = new Map()
  readonly #pack: Pack<Plan>
  readonly #plan: Plan
  readonly #isDebugged: boolean
  #isCompiling = false

  constructor(pack: Pack<Plan>, isDebugged: boolean) {
    this.#pack = pack
    this.#plan = pack.index
    this.#isDebugged = isDebugged
  }

  /** Node refuses TypeScript in a dependency, and only a bundler does not. */
  isCompiled(file: string): boolean {
    if (file in this.#plan.modules) return true
    return needsCompiling(file) && (this.#plan.recipe.bundle === true || !isDependency(file))
  }

  redirect(specifier: string, importer: string, kind: ImportKind): Redirect | undefined {
    const { redirects, linked } = this.#plan
    const isSource = this.isCompiled(importer)
    const planned = isSource || !isDependency(importer) ? redirects[importKey(specifier, importer, kind)] : undefined
    if (planned !== undefined || this.#isCompiling || Module.isBuiltin(specifier)) return planned ?? undefined
    if (!isPathLike(specifier)) {
      return isSource || linked.includes(packageNameOf(specifier)) ? this.#ask(specifier, importer, kind) : undefined
    }
    if (isDependency(importer) && specifier.startsWith('.')) return undefined
    const file =
      kind === 'import'
        ? fileOf(new URL(specifier, url.pathToFileURL(importer)).href)
        : path.resolve(importer, '..', specifier)
    if (!file || isDependency(file)) return undefined
    const source = sourceOf(file)
    if (source && !source.endsWith('.json')) return source === file ? undefined : { file: source }
    // Where Node knows no such extension, a library tries the path without one.
    return isSource || (kind === 'require' && !source && sourceOf(`${file}.js`))
      ? this.#ask(specifier, importer, kind)
      : undefined
  }

  /** Where Node has found nothing: what a bundler would find, or a package that runs from its sources. */
  rescue(specifier: string, importer: string, kind: ImportKind): Redirect | undefined {
    const isWorthAsking = this.#plan.recipe.bundle || this.#plan.linked.includes(packageNameOf(specifier))
    return isWorthAsking && !this.#isCompiling ? this.#ask(specifier, importer, kind) : undefined
  }

  #ask(specifier: string, importer: string, kind: ImportKind): Redirect | undefined {
    return this.#withCompiler(({ resolver }) => resolver.redirect(specifier, importer, kind))
  }

  /** `text` is what the file holds now, so a file that has changed since the plan was made is compiled again. */
  compile(file: string, text: string): Omit<Compiled, 'mappings'> | undefined {
    const source = text.replace(/^\uFEFF/, '')
    const planned = this.#plan.modules[file]
    const part = (index: 0 | 1 | 2): string => this.#pack.part(planned?.parts[index] ?? 0).toString()
    const fresh = planned && part(0) === source ? undefined : this.#withCompiler((each) => each.compile(file, source))
    const compiled = fresh ?? (planned && part(0) === source ? { ...planned, code: part(1) } : undefined)
    if (!compiled) return undefined
    const mappings = (): string => fresh?.mappings ?? part(2)
    this.mappings.set(file, mappings)
    const withMap = (content?: string): string =>
      compiled.code + sourceMapComment(url.pathToFileURL(file).href, mappings(), content)
    if (this.#plan.coverage)
      this.#keepForCoverage(this.#plan.coverage, file, fresh ? undefined : planned?.parts[0], withMap)
    const isMapWanted = this.#isDebugged || process.sourceMapsEnabled
    return { ...compiled, code: isMapWanted ? withMap(source) : compiled.code + MAP_TO_COME }
  }

  #keepForCoverage(directory: string, file: string, number: number | undefined, code: () => string): void {
    const name = path.join(directory, `${number ?? `${process.pid}-${process.hrtime.bigint()}`}${COMPILED_EXTENSION}`)
    if (disk.existsSync(name) || !disk.existsSync(directory)) return
    disk.writeFileSync(name, JSON.stringify([[file, code()]]))
  }

  /** A new compiler each time, since the program may have changed any file that the last one read. */
  #withCompiler<T>(use: (compiler: Compiler) => T): T {
    this.#isCompiling = true
    try {
      const loaded = Module.createRequire(import.meta.filename)('./compiler.cjs') as { Compiler: typeof Compiler }
      return use(new loaded.Compiler(this.#plan.recipe))
    } finally {
      this.#isCompiling = false
    }
  }
}

/** The file that a path means: `worker.js` may stand for `worker.ts`. */
export function sourceOf(given: string): string | undefined {
  try {
    return sourceCandidates(given).find((file) => disk.statSync(file, { throwIfNoEntry: false })?.isFile())
  } catch {
    return undefined
  }
}

export function realSourceOf(given: string): string | undefined {
  const file = disk.existsSync(given) ? given : sourceOf(given)
  return file && fs.realpathSync.native(file)
}
