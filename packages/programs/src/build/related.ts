import { isBuiltin } from 'node:module'
import { needsCompiling } from '../plan.ts'
import type { RelatedModule } from './compile-input.ts'
import type { Resolver } from './resolver.ts'
import type { Binding, Syntax } from './syntax.ts'

interface Compiler {
  resolver: Resolver
  read(file: string): string
  syntaxOf(file: string, text?: string): Syntax
  meaningOf(binding: Binding, importer: string): string
}

const DECORATOR = /(?<!\* |['"`\w])@[\w$]/
const COMPUTED_ENUM = /\benum\s+[\w$]+\s*\{[^}]*=\s*[A-Za-z_$`]/
/** Rolldown does not merge namespaces, or give an ES module the `require` of `import a = require()`. */
const UNSUPPORTED = /^\s*(export\s+)?(import\s+[\w$]+\s*=\s*require\b|namespace\s+[\w$.]+\s*\{)/m
/** Declarations that look like values to their importers, and may leave no code behind. */
const MAYBE_ERASED = /^\s*(export\s+)?(declare\s+)?(namespace\s+[\w$.]+\s*\{|const\s+enum\s|default\s+interface\s)/m

/** The modules that declare what a source imports, for the few sources whose code depends on that. */
export class Related {
  readonly #compiler: Compiler
  readonly #routes = new Map<string, string[]>()

  constructor(compiler: Compiler) {
    this.#compiler = compiler
  }

  /** The source itself comes first. Nothing if it compiles to the same code without TypeScript's knowledge of types. */
  of(file: string, text: string, hasMetadata: boolean): RelatedModule[] | undefined {
    const compiler = this.#compiler
    const { bindings, requests } = compiler.syntaxOf(file, text)
    const declaring = (binding: Binding, withPackages: boolean): string[] =>
      withPackages || this.#isOwn(binding.specifier, file) ? this.#routeOf(binding, file) : []
    const mayBeErased = (binding: Binding): boolean => {
      const last = declaring(binding, false).at(-1)
      if (!last) return false
      return (
        MAYBE_ERASED.test(compiler.read(last)) ||
        (binding.name === 'default' && compiler.meaningOf(binding, file) === 'type')
      )
    }
    const isNeeded = (hasMetadata && DECORATOR.test(text)) || COMPUTED_ENUM.test(text) || UNSUPPORTED.test(text)
    if (!isNeeded && !bindings.some(mayBeErased)) return undefined

    // Those that are imported whole, or for their types alone, are not among the bindings.
    const direct = requests.filter((each) => this.#isOwn(each, file))
    const files = [
      ...new Set([
        file,
        ...direct.flatMap((each) => this.#find(each, file) ?? []),
        ...bindings.flatMap((binding) => declaring(binding, isNeeded)),
      ]),
    ]
    return files.map((each) => {
      const own = each === file ? text : compiler.read(each)
      const places = compiler
        .syntaxOf(each, own)
        .requests.map((specifier): [string, number] => [specifier, files.indexOf(this.#find(specifier, each) ?? '')])
      return { text: own, extension: /(\.d)?\.\w+$/.exec(each)?.[0] ?? '.ts', imports: Object.fromEntries(places) }
    })
  }

  #isOwn(specifier: string, importer: string): boolean {
    return !isBuiltin(specifier) && this.#compiler.resolver.redirect(specifier, importer, 'import') !== undefined
  }

  #find(specifier: string, importer: string): string | undefined {
    const file = isBuiltin(specifier) ? undefined : this.#compiler.resolver.find(specifier, importer, 'import', 'types')
    return file && needsCompiling(file) ? file : undefined
  }

  /** The modules that pass a name on, and last the one that declares it. */
  #routeOf({ specifier, name }: Omit<Binding, 'start'>, importer: string): string[] {
    const file = this.#find(specifier, importer)
    if (!file) return []
    const key = `${file}\0${name}`
    const known = this.#routes.get(key)
    if (known) return known
    // Modules may export each other's names in a circle.
    this.#routes.set(key, [])
    const { exports, stars } = this.#compiler.syntaxOf(file)
    const meaning = exports.find(([exported]) => exported === name)?.[1]
    const next = typeof meaning === 'object' ? [meaning] : stars.map((star) => ({ specifier: star, name }))
    const rest = typeof meaning === 'string' ? [] : next.flatMap((each) => this.#routeOf(each, file))
    const route = typeof meaning === 'string' || rest.length > 0 ? [file, ...rest] : []
    this.#routes.set(key, route)
    return route
  }
}
