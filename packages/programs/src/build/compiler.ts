import fs from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import { initSync, parse as lexCommonJs } from 'cjs-module-lexer'
import { type Compiled, isDependency, isJavaScript, needsCompiling, type Recipe } from '../plan.ts'
import { interceptWarnings } from '../warnings.ts'
import type { CompileInput } from './compile-input.ts'
import { Configs, isBuiltByTsc } from './configs.ts'
import { Related } from './related.ts'
import { Resolver } from './resolver.ts'
import { Store } from './store.ts'
import { type Binding, readSyntax, type Syntax } from './syntax.ts'
import { loadToolchain, type Tools } from './toolchain.ts'
import { importAsBundled, transform } from './transform.ts'

/** `unknown` is for a module whose exports only Node can tell. */
type Meaning = 'value' | 'type' | 'missing' | 'unknown'

/** Compiles a program's sources, each to what the project's own build would make of it. It reads each file once. */
export class Compiler {
  readonly configs: Configs
  readonly resolver: Resolver
  readonly #recipe: Recipe
  readonly #tools: Tools
  readonly #store: Store
  readonly #related = new Related(this)
  readonly #texts = new Map<string, string>()
  readonly #syntaxes = new Map<string, Syntax>()

  constructor(recipe: Recipe) {
    this.#recipe = recipe
    this.#tools = loadToolchain(recipe.toolchain)
    this.#store = new Store(recipe)
    this.configs = new Configs(this.#tools)
    this.resolver = new Resolver(this.#tools, recipe, this.configs)
  }

  read(file: string): string {
    const text = this.#texts.get(file) ?? fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')
    this.#texts.set(file, text)
    return text
  }

  syntaxOf(file: string, text: string = this.read(file)): Syntax {
    const name = `source${/(\.d)?\.\w+$/.exec(file)?.[0] ?? '.js'}`
    const syntax =
      this.#syntaxes.get(name + text) ?? this.#store.remember([name, text], () => readSyntax(this.#tools, name, text))
    this.#syntaxes.set(name + text, syntax)
    return syntax
  }

  formatOf(file: string, text: string = this.read(file)): Compiled['format'] {
    if (/\.[cm][jt]s$/.test(file)) return /\.m.s$/.test(file) ? 'module' : 'commonjs'
    if (this.#isInModulePackage(file)) return 'module'
    if (needsCompiling(file) && !this.resolver.isBundled(file)) return 'commonjs'
    return this.syntaxOf(file, text).isModule ? 'module' : 'commonjs'
  }

  /** The file as JavaScript. Nothing for JavaScript that runs as it is. */
  compile(file: string, text: string = this.read(file)): Compiled | undefined {
    const compiled = this.#transform(file, text)
    if (compiled?.format !== 'commonjs') return compiled
    return { ...compiled, exportNames: this.#exportNames(file, compiled.code, new Set([file])) }
  }

  /** What a module exports under a name, as far as its TypeScript or its declarations tell. */
  meaningOf({ specifier, name }: Omit<Binding, 'start'>, importer: string, seen: Set<string> = new Set()): Meaning {
    if (isBuiltin(specifier)) return isBuiltinType(specifier, name, this.read(importer)) ? 'type' : 'unknown'
    const file = this.resolver.find(specifier, importer, 'import', 'types')
    if (!file || !needsCompiling(file)) return 'unknown'
    if (seen.size === seen.add(`${file}\0${name}`).size) return 'missing'
    const { exports, stars, error, isModule } = this.syntaxOf(file)
    const meanings = exports
      .filter(([exported]) => exported === name)
      .map(([, meaning]) => (typeof meaning === 'string' ? meaning : this.meaningOf(meaning, file, seen)))
    if (meanings.length === 0 && name !== 'default')
      meanings.push(...stars.map((star) => this.meaningOf({ specifier: star, name }, file, seen)))
    const meaning = (['value', 'unknown', 'type'] as const).find((each) => meanings.includes(each))
    const isSure = !error && isModule && !isDependency(file) && this.formatOf(file) === 'module'
    return meaning ?? (isSure ? 'missing' : 'unknown')
  }

  #transform(file: string, text: string): Compiled | undefined {
    const { bundle } = this.#recipe
    const format = this.formatOf(file, text)
    const isUsed = ([name]: [string, string]): boolean => text.includes(name.replace(/^(import\.meta\.env)\..*/, '$1'))
    const define = Object.fromEntries(Object.entries(this.#recipe.define).filter(isUsed))
    // A bundler writes CommonJS for a package that does not declare ES modules.
    const isForCommonJs = !/\.m.s$/.test(file) && !this.#isInModulePackage(file) && format === 'module'
    const isLikeBundle = format === 'module' && (bundle ?? (isForCommonJs && needsCompiling(file)))
    if (isJavaScript(file) && !isLikeBundle && Object.keys(define).length === 0) return undefined

    const options = this.#optionsOf(file)
    const job: CompileInput = {
      text: needsCompiling(file) && !options.verbatimModuleSyntax ? this.#markTypes(file, text) : text,
      extension: path.extname(file),
      format,
      options,
      define,
      related: needsCompiling(file) ? this.#related.of(file, text, options.emitDecoratorMetadata === true) : undefined,
      hasCommonJsGlobals: isLikeBundle,
      hasMain: bundle !== false,
    }
    const compiled = this.#store.remember([job], () => transform(this.#tools, file, job))
    const required = isLikeBundle
      ? this.syntaxOf(file, text).requests.filter((each) => this.#isCommonJs(each, file))
      : []
    if (required.length === 0) return compiled
    const args = [compiled.code, required, isForCommonJs] as const
    return { ...compiled, code: this.#store.remember([args], () => importAsBundled(this.#tools, ...args)) }
  }

  #optionsOf(file: string): Record<string, unknown> {
    const tsconfig = this.configs.tsconfigOf(file)
    const { jsx, target, useDefineForClassFields, esModuleInterop } = tsconfig.options
    const options = {
      target: 'esnext',
      ...tsconfig.options,
      paths: undefined,
      jsx: jsx === 'react' ? jsx : 'react-jsx',
    }
    const definesFields = useDefineForClassFields ?? !/^es(\d|201\d|202[01])$/i.test(target ?? '')
    if (!isBuiltByTsc(tsconfig) || this.formatOf(file) === 'module')
      return { ...options, useDefineForClassFields: definesFields }
    // TypeScript 6 changed these defaults.
    const installed = this.configs.findInstalled('typescript', file)
    const isOld = /^[1-5]\./.test((installed && this.configs.packageAt(installed)?.manifest.version) ?? '')
    const hasOldDefaults = isOld && options.module?.toLowerCase() === 'commonjs'
    return {
      ...options,
      esModuleInterop: esModuleInterop ?? !hasOldDefaults,
      useDefineForClassFields: useDefineForClassFields ?? (target ? definesFields : !hasOldDefaults),
    }
  }

  /**
   * `tsc` knows which imported names are types, and a compiler of single files does not. That matters where a name is
   * exported again, or is in a decorator's metadata. So those are marked with `type` first.
   */
  #markTypes(file: string, text: string): string {
    const { bindings, exports } = this.syntaxOf(file, text)
    const exported = new Set(exports.map(([, meaning]) => (typeof meaning === 'string' ? -1 : meaning.start)))
    const hasMetadata = this.configs.tsconfigOf(file).options.emitDecoratorMetadata && text.includes('@')
    return bindings
      .filter((binding) => (hasMetadata || exported.has(binding.start)) && binding.name !== 'default')
      .filter((binding) => this.meaningOf(binding, file) === 'type')
      .sort((a, b) => b.start - a.start)
      .reduce((marked, { start }) => `${marked.slice(0, start)}type ${marked.slice(start)}`, text)
  }

  #isInModulePackage(file: string): boolean {
    return this.configs.packageAt(path.dirname(file))?.manifest.type === 'module'
  }

  #isCommonJs(specifier: string, importer: string): boolean {
    const file = isBuiltin(specifier) ? undefined : this.resolver.find(specifier, importer, 'import')
    return file !== undefined && (isJavaScript(file) || needsCompiling(file)) && this.formatOf(file) === 'commonjs'
  }

  /** Node finds these with the same lexer, but it would read the TypeScript rather than the code. */
  #exportNames(file: string, code: string, seen: Set<string>): string[] {
    const { exports, reexports } = this.#store.remember(['exports', code], () => (initSync(), lexCommonJs(code)))
    const others = reexports.flatMap((specifier) => {
      const other = this.resolver.find(specifier, file, 'require')
      if (!other || seen.size === seen.add(other).size || !(isJavaScript(other) || needsCompiling(other))) return []
      if (this.formatOf(other) === 'module') return []
      const compiled = isDependency(other) ? undefined : this.#transform(other, this.read(other))
      return this.#exportNames(other, compiled?.code ?? this.read(other), seen)
    })
    return [...new Set([...exports, ...others])]
  }
}

/** Whether a name from one of Node's modules is a type. A class that this Node lacks must still stop the program. */
function isBuiltinType(specifier: string, name: string, text: string): boolean {
  const asValue = `\\b(new|instanceof|class\\s+\\w+\\s+extends)\\s+${name}\\b|\\b${name}[.(]`
  if (!/^[A-Z]\w*[a-z]\w*$/.test(name) || new RegExp(asValue).test(text)) return false
  const module = interceptWarnings(() => process.getBuiltinModule(specifier))
  return module !== undefined && !(name in module)
}
