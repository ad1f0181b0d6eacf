import { isBuiltin } from 'node:module'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { isWithin, shippedFile, statOf } from '@testscript/runtime/files'
import {
  importKey,
  type ImportKind,
  isDependency,
  isJavaScript,
  isPathLike,
  needsCompiling,
  packageNameOf,
  type Recipe,
  type Redirect,
  SOURCE_EXTENSIONS,
  sourceCandidates,
} from '../plan.ts'
import { type Configs, isBuiltByTsc, type Package } from './configs.ts'
import type { Tools } from './toolchain.ts'
import { Workspace } from './workspace.ts'

type Style = 'node' | 'bundler' | 'types'
type Oxc = InstanceType<Tools['ResolverFactory']>

const STYLES: Record<Style, ConstructorParameters<Tools['ResolverFactory']>[0]> = {
  node: { extensions: ['.js', '.json', '.node'] },
  bundler: {
    extensions: ['.ts', '.tsx', '.mts', '.js', '.mjs', '.jsx', '.cts', '.cjs', '.json', '.node'],
    extensionAlias: SOURCE_EXTENSIONS,
    mainFields: ['main', 'module'],
  },
  types: {
    extensions: ['.d.ts'],
    extensionAlias: { '.js': ['.d.ts'], '.mjs': ['.d.mts'], '.cjs': ['.d.cts'] },
    mainFields: ['types', 'typings', 'main'],
  },
}

/** Says what the project's build would have made of an import. Everything else is left to Node. */
export class Resolver {
  /** The names of the packages that run from their sources. */
  readonly linked: Set<string> = new Set()
  readonly #tools: Tools
  readonly #recipe: Recipe
  readonly #configs: Configs
  readonly #workspace: Workspace
  readonly #resolvers = new Map<string, Oxc>()
  readonly #redirects = new Map<string, Redirect | undefined>()
  /** The package under test, which any file may import by name. */
  readonly tested: Package | undefined

  constructor(tools: Tools, recipe: Recipe, configs: Configs) {
    this.#tools = tools
    this.#recipe = recipe
    this.#configs = configs
    this.#workspace = new Workspace(configs)
    this.tested = configs.packageAt(path.dirname(recipe.entry))
    if (this.tested?.manifest.name) this.linked.add(this.tested.manifest.name)
  }

  /** Whether a bundler would build this file, and so allow it more than Node does. */
  isBundled(file: string): boolean {
    if (this.#recipe.bundle) return true
    return this.#isSource(file) && !isBuiltByTsc(this.#configs.tsconfigOf(file))
  }

  redirect(specifier: string, importer: string, kind: ImportKind): Redirect | undefined {
    const key = importKey(specifier, importer, kind)
    if (this.#redirects.has(key)) return this.#redirects.get(key)
    const file = this.#findSource(specifier, importer, kind)
    const isJsonModule = kind === 'import' && file?.endsWith('.json') && this.isBundled(importer)
    const redirect = file === undefined ? undefined : { file, ...(isJsonModule && { isJsonModule }) }
    this.#redirects.set(key, redirect)
    return redirect
  }

  /** The file that an import would load, as far as can be told without Node. */
  find(specifier: string, importer: string, kind: ImportKind, style: Style = 'node'): string | undefined {
    const request = isPathLike(specifier) ? pathOf(specifier, importer, kind) : specifier
    return this.redirect(specifier, importer, kind)?.file ?? this.#ask(style, kind, request, importer)
  }

  #findSource(specifier: string, importer: string, kind: ImportKind): string | undefined {
    // The helpers that compiled code may need, for decorators and `using`.
    if (specifier.startsWith('@oxc-project/runtime/') && !isDependency(importer))
      return this.#ask('node', 'require', specifier, shippedFile('package.json'))
    if (isBuiltin(specifier)) return undefined
    for (const aliased of this.#isSource(importer) ? this.#aliasesOf(specifier, importer) : []) {
      const found = isPathLike(aliased)
        ? this.#findPath(path.resolve(importer, '..', aliased), importer, kind, true)
        : (this.#findPackage(aliased, importer, kind) ?? this.#ask('node', kind, aliased, importer))
      if (found) return found
    }
    const isLenient = this.isBundled(importer)
    const literal = isPathLike(specifier) ? pathOf(specifier, importer, kind) : undefined
    const found = literal
      ? this.#findPath(literal, importer, kind, isLenient || kind === 'require')
      : this.#findPackage(specifier, importer, kind)
    if (!this.#recipe.bundle) return found && isDependency(found) && !this.#isTested(specifier) ? undefined : found
    return found ?? this.#ask('node', kind, specifier, importer) ?? this.#ask('bundler', kind, specifier, importer)
  }

  #isTested(specifier: string): boolean {
    return packageNameOf(specifier) === this.tested?.manifest.name
  }

  /** Whether a file is one that the project builds. JavaScript elsewhere, such as a script's config file, is not. */
  #isSource(file: string): boolean {
    return !isDependency(file) && (needsCompiling(file) || isWithin(this.#recipe.root, file))
  }

  /** What Vite's aliases, or else the `paths` of `tsconfig.json`, make of a specifier, in the order to try. */
  #aliasesOf(specifier: string, importer: string): string[] {
    for (const { find, replacement } of this.#recipe.aliases) {
      const pattern = typeof find === 'string' ? find : new RegExp(find.source, find.flags)
      const matches = typeof pattern === 'string' ? startsWithSegment(specifier, pattern) : pattern.test(specifier)
      if (!matches) continue
      const replaced = specifier.replace(pattern, replacement)
      // Vite takes `/src` from the project's root too.
      return /^[./]/.test(replaced) ? [replaced, path.join(this.#recipe.root, replaced)] : [replaced]
    }
    return isPathLike(specifier) ? [] : this.#configs.tsconfigOf(importer).matchPaths(specifier)
  }

  #findPath(file: string, importer: string, kind: ImportKind, isLenient: boolean): string | undefined {
    // A framework may load the program's commands from its build, which would be old and have state of its own.
    const isBuilt = this.tested && isJavaScript(file) && !isDependency(file)
    const source = isBuilt ? this.#workspace.sourceOfBuilt(this.tested, file) : undefined
    if (source) return source
    const candidates = sourceCandidates(file)
    const guesses = isLenient && candidates.length === 1 ? ['.ts', '.tsx', '.js', '/index.ts', '/index.js'] : []
    for (const each of [...candidates, ...guesses.map((ending) => path.normalize(file + ending))])
      if (!statOf(each)?.isDirectory()) this.#configs.inputs.add(each)
    const request = isLenient ? file : candidates.find((each) => statOf(each)?.isFile())
    // A package may ship its TypeScript beside the JavaScript that Node would load.
    const found = request && this.#ask(isDependency(file) ? 'node' : 'bundler', kind, request, importer)
    return found && !/\.d\.[cm]?ts$/.test(found) ? found : undefined
  }

  #findPackage(specifier: string, importer: string, kind: ImportKind): string | undefined {
    const own = this.#configs.packageAt(path.dirname(importer))
    const name = packageNameOf(specifier)
    const isOwn = specifier.startsWith('#') || (name === own?.manifest.name && 'exports' in own.manifest)
    const installed = isOwn ? own?.directory : this.#configs.findInstalled(name, importer)
    const directory = installed ?? (this.#isTested(specifier) ? this.tested?.directory : undefined)
    if (!directory || isDependency(directory + path.sep)) return undefined

    const found = this.#configs.packageAt(directory)
    const linked = found?.directory === directory ? found : { directory, manifest: { name } }
    const subpath = specifier.startsWith('#') ? specifier : `.${specifier.slice(name.length)}`
    const custom = [importer, this.#recipe.entry].flatMap(
      (file) => this.#configs.tsconfigOf(file).options.customConditions ?? [],
    )
    const source = this.#workspace.sourceOf(linked, subpath, [...this.#conditions(kind), ...custom])
    if (source && !specifier.startsWith('#')) this.linked.add(name)
    if (source) return source
    // Node cannot find a package that is not installed, but it can from within.
    const from = installed ? importer : path.join(directory, 'package.json')
    const request = installed || 'exports' in linked.manifest ? specifier : subpath
    const guessed = !installed || this.isBundled(importer) ? this.#ask('bundler', kind, request, from) : undefined
    return installed && guessed && isJavaScript(guessed) && guessed === this.#ask('node', kind, request, from)
      ? undefined
      : guessed
  }

  #conditions(kind: ImportKind): string[] {
    return [kind, 'node', 'node-addons', 'module-sync', ...this.#recipe.conditions]
  }

  #ask(style: Style, kind: ImportKind, request: string, importer: string): string | undefined {
    let resolver = this.#resolvers.get(style + kind)
    if (!resolver) {
      const conditionNames = [...this.#conditions(kind), ...(style === 'types' ? ['types'] : [])]
      resolver = new this.#tools.ResolverFactory({ conditionNames, nodePath: false, ...STYLES[style] })
      this.#resolvers.set(style + kind, resolver)
    }
    return resolver.sync(path.dirname(importer), request).path ?? undefined
  }
}

/** An import's specifier is a URL, and that of `require` is a path. */
function pathOf(specifier: string, importer: string, kind: ImportKind): string {
  if (kind === 'require') return path.resolve(importer, '..', specifier) + (/(^|\/)\.{0,2}$/.test(specifier) ? '/' : '')
  try {
    return fileURLToPath(new URL(specifier, pathToFileURL(importer)))
  } catch {
    return specifier
  }
}

function startsWithSegment(specifier: string, prefix: string): boolean {
  return specifier === prefix || specifier.startsWith(prefix.endsWith('/') ? prefix : `${prefix}/`)
}
