import { isBuiltin } from 'node:module'
import path from 'node:path'
import { isWithin, statOf } from '@testscript/runtime/files'
import {
  type Compiled,
  importKey,
  type ImportKind,
  isDependency,
  isJavaScript,
  isPathLike,
  needsCompiling,
  type Plan,
  type Recipe,
  sourceCandidates,
} from '../plan.ts'
import { Compiler } from './compiler.ts'
import { BuildError, locate } from './errors.ts'
import { sourcesIn } from './sources-in.ts'
import type { Syntax } from './syntax.ts'

const STRING = /(['"`])([^'"`\s$*?]{1,200})\1/g
const LITERAL = /^(['"`])([^'"`$\\]*)\1$/
const REQUIRE = /\b(?:require(?:\.resolve)?|import\.meta\.resolve)\(\s*([^()]*)/g
const OWN_LOCATION = /\bimport\.meta\b(?!\.(main|env|require|module))|\b__(dir|file)name\b/
/** Matches the uses of a module's own location that can lead only to files which the module names. */
const BOUNDED_LOCATION =
  /(new URL\((['"]).*?\2,\s*|createRequire\()import\.meta\.url|(__dirname|import\.meta\.dirname)(,\s*(['"])[^'"]*\5)+\)/g

/**
 * The project's files that a program may load, compiled ahead. The launcher compiles any other when it is loaded, so
 * a guess here changes no behaviour: it saves time, and tells watch mode what to watch.
 */
export class Graph {
  readonly compiler: Compiler
  readonly modules: Map<string, Compiled> = new Map()
  readonly redirects: Plan['redirects'] = {}
  /** The imports that lead to none of the project's files, and so may be aliases. */
  readonly foreign: { specifier: string; importer: string; isMissing: boolean }[] = []
  /** The first fault in what is loaded before the entry runs. Any other is Node's to report, if it ever gets there. */
  readonly error: BuildError | undefined
  readonly #entry: string
  readonly #files = new Set<string>()
  readonly #searched = new Set<string>()
  readonly #faults = new Map<string, BuildError>()
  readonly #staticImports = new Map<string, string[]>()

  /** With `hasLoader`, an import that cannot be found here may still be found when the program runs. */
  constructor(recipe: Recipe, hasLoader: boolean) {
    this.compiler = new Compiler(recipe)
    this.#entry = recipe.entry
    this.#files.add(recipe.entry)
    // A config file in a script may import the package under test.
    const name = this.compiler.resolver.tested?.manifest.name
    if (name) this.#attempt('', () => this.#follow(name, recipe.entry, 'import'))
    // The loop also visits the items that are added while it runs.
    for (const file of this.#files) {
      if (file === recipe.entry || needsCompiling(file) || isJavaScript(file))
        this.#attempt(file, () => this.#visit(file, hasLoader))
    }
    const loaded = new Set([recipe.entry])
    for (const file of loaded) for (const each of this.#staticImports.get(file) ?? []) loaded.add(each)
    this.error = [...loaded].map((file) => this.#faults.get(file)).find(Boolean)
  }

  /** The project's files whose change can alter the program, including some that do not exist yet. */
  get inputs(): string[] {
    return [...new Set([...this.#files, ...this.compiler.configs.inputs])].filter((file) => !isDependency(file))
  }

  #attempt(file: string, action: () => unknown): void {
    try {
      action()
    } catch (error) {
      if (!(error instanceof BuildError) && !(error instanceof Error && 'syscall' in error)) throw error
      if (!this.#faults.has(file))
        this.#faults.set(file, error instanceof BuildError ? error : new BuildError(error.message))
    }
  }

  #visit(file: string, hasLoader: boolean): void {
    const { compiler } = this
    const text = compiler.read(file)
    const compiled = isDependency(file) && file !== this.#entry ? undefined : compiler.compile(file)
    if (compiled) this.modules.set(file, compiled)
    const code = compiled?.code ?? text
    const isModule = compiler.formatOf(file) === 'module'
    const syntax = compiler.syntaxOf(isModule ? 'code.mjs' : 'code.cjs', code)
    const written = compiler.syntaxOf(file)
    const required = [...code.matchAll(REQUIRE)].map(([call, argument = '']) => ({ call, argument: argument.trim() }))

    // In CommonJS, these are the imports that became calls of `require`.
    const isKept = (specifier: string): boolean => required.some(({ argument }) => argument.slice(1, -1) === specifier)
    const imported: string[] = []
    this.#staticImports.set(file, imported)
    for (const specifier of isModule ? syntax.requests : written.requests.filter(isKept)) {
      this.#attempt(file, () => {
        const kind = isModule ? 'import' : 'require'
        const found = this.#follow(specifier, file, kind)
        if (found) imported.push(found)
        else if (!hasLoader && !/^\w+:/.test(specifier) && !isBuiltin(specifier))
          this.#refuseMissing(specifier, file, kind)
      })
    }
    if (isModule) this.#attempt(file, () => this.#checkModule(file, syntax, written))
    for (const argument of syntax.dynamic) this.#followCall(argument, file, 'import')
    for (const { call, argument } of required)
      this.#followCall(argument, file, call.includes('meta.res') ? 'import' : 'require')
    if (OWN_LOCATION.test(code)) this.#followPaths(file, code)
  }

  #follow(specifier: string, importer: string, kind: ImportKind): string | undefined {
    if (isBuiltin(specifier)) return undefined
    const { resolver } = this.compiler
    this.redirects[importKey(specifier, importer, kind)] = resolver.redirect(specifier, importer, kind) ?? null
    const found = resolver.find(specifier, importer, kind)
    if (found && !isDependency(found)) this.#files.add(found)
    else if (!isPathLike(specifier)) this.foreign.push({ specifier, importer, isMissing: !found })
    return found
  }

  /** What only a bundler would find is left to fail with Node's own error. */
  #refuseMissing(specifier: string, file: string, kind: ImportKind): void {
    if (this.compiler.resolver.find(specifier, file, kind, 'bundler')) return
    const text = this.compiler.read(file)
    const quoted = [`'${specifier}'`, `"${specifier}"`].flatMap((each) => [`from ${each}`, `import ${each}`])
    const place = quoted.find((each) => text.includes(each))
    const start = place ? text.indexOf(place) + place.indexOf(' ') + 1 : 0
    throw new BuildError(`cannot find the module '${specifier}'`, locate(file, text, start))
  }

  #checkModule(file: string, { bindings }: Syntax, written: Syntax): void {
    const at = (start: number): ReturnType<typeof locate> => locate(file, this.compiler.read(file), start)
    if (written.error && isJavaScript(file)) throw new BuildError(written.error.message, at(written.error.start))
    for (const { specifier, name } of bindings) {
      const isOwn = this.redirects[importKey(specifier, file, 'import')]
      if (!isOwn || this.compiler.meaningOf({ specifier, name }, file) !== 'missing') continue
      const start = written.bindings.find((each) => each.specifier === specifier && each.name === name)?.start
      throw new BuildError(`"${name}" is not exported by '${specifier}'`, at(start ?? 0))
    }
  }

  /** A computed path may mean any module under its fixed start or, if it has none, under the entry's folder. */
  #followCall(argument: string, file: string, kind: ImportKind): void {
    const literal = LITERAL.exec(argument)?.[2]
    const prefix = /^['"`](\.\.?\/([^'"`$]*\/)?)/.exec(argument)?.[1]
    if (literal !== undefined) this.#attempt('', () => this.#follow(literal, file, kind))
    else if (prefix) this.#search(path.resolve(file, '..', prefix))
    else if (argument) this.#searchAround(file)
  }

  /** A module that asks where it is may start workers, read data, or have a library load its neighbours. */
  #followPaths(file: string, code: string): void {
    const strings = new Set([...code.matchAll(STRING)].map((match) => match[2] ?? ''))
    const directory = path.dirname(file)
    // Such as `join(dirname, '..', 'data')`.
    for (const base of strings.has('..') ? [directory, path.dirname(directory)] : [directory]) {
      for (const target of [...strings].map((each) => path.join(base, each))) {
        const found = sourceCandidates(target).find((each) => statOf(each)?.isFile())
        if (found && !isDependency(found)) this.#files.add(found)
        else if (!isWithin(target, file)) this.#search(target)
      }
    }
    if (OWN_LOCATION.test(code.replace(BOUNDED_LOCATION, ''))) this.#searchAround(file)
  }

  #searchAround(file: string): void {
    this.#search(path.dirname(file))
    this.#search(path.dirname(this.#entry))
    const home = this.compiler.resolver.tested?.directory
    if (home) this.#search(path.join(home, 'src'))
  }

  #search(directory: string): void {
    if (this.#searched.has(directory) || isDependency(directory + path.sep)) return
    this.#searched.add(directory)
    for (const file of sourcesIn(directory)) this.#files.add(file)
  }
}
