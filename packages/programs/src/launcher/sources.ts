import type { Compiler } from '../build/compiler.ts'
import type { Pack } from '../pack.ts'
import {
  type Compiled,
  COMPILED_EXTENSION,
  importKey,
  type ImportKind,
  isDependency,
  isJavaScript,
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

  /**
   * Resolves an import with `next`, which is Node's resolver, and is given the source to take if the build would not leave
   * the choice to Node. `fileOfAnswer` reads what it returns.
   */
  resolve<T>(
    request: [specifier: string, importer: string, kind: ImportKind],
    next: (redirect?: Redirect) => T,
    fileOfAnswer: (answer: T) => string | undefined,
  ): T {
    const [specifier, importer] = request
    const { recipe, redirects, linked } = this.#plan
    if (this.#isCompiling) return next()
    const planned = isDependency(importer) && !this.isCompiled(importer) ? undefined : redirects[importKey(...request)]
    if (planned !== undefined) return next(planned ?? undefined)
    if (Module.isBuiltin(specifier)) return next()
    const isPackage = !isPathLike(specifier)
    if (isPackage && this.isCompiled(importer)) return next(this.#ask(...request))
    const redirect = isPackage ? undefined : this.#redirectPath(...request)
    if (redirect) return next(redirect)

    // The compiler is slow to load, so it is asked only if Node finds a linked package, or nothing where one may be.
    let answer: T
    try {
      answer = next()
    } catch (error) {
      const mayBeLinked = isPackage && (!isDependency(importer) || linked.includes(packageNameOf(specifier)))
      const source = recipe.bundle || mayBeLinked ? this.#ask(...request) : undefined
      if (source) return next(source)
      throw error
    }
    const file = isPackage ? fileOfAnswer(answer) : undefined
    const source = file && !isDependency(file) ? this.#ask(...request) : undefined
    return source ? next(source) : answer
  }

  #redirectPath(specifier: string, importer: string, kind: ImportKind): Redirect | undefined {
    if (isDependency(importer) && specifier.startsWith('.')) return undefined
    const file =
      kind === 'import'
        ? fileOf(new URL(specifier, url.pathToFileURL(importer)).href)
        : path.resolve(importer, '..', specifier)
    if (!file || isDependency(file)) return undefined
    const source = sourceOf(file)
    const mayBeBuilt = isJavaScript(source ?? file) && file.startsWith(this.#plan.home + path.sep)
    if (mayBeBuilt) return this.#ask(specifier, importer, kind)
    if (source && !source.endsWith('.json')) return source === file ? undefined : { file: source }
    // A library may leave out the extension, as `require` allows.
    const lacksExtension = kind === 'require' && !source && needsCompiling(sourceOf(`${file}.js`) ?? '')
    return this.isCompiled(importer) || lacksExtension ? this.#ask(specifier, importer, kind) : undefined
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
