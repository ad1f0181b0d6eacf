import { isBuiltin } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { Plugin } from 'rolldown'
import { HOST, isDependency, type Recipe } from '../recipe.ts'
import { type ImportKind, type Resolved, Resolver, type Tools } from '../resolver.ts'
import { type Facts, type Load, readFacts } from './facts.ts'
import { Inputs } from './inputs.ts'
import { isSafeToBundle, packageOf } from './outside.ts'
import { rewriteModule } from './rewrite.ts'

export const ENTRY_ID = '\0testscript:entry'
const STAND_IN = '\0testscript:outside:'
const CODE = /\.[cm]?[jt]sx?$/

/** What one attempt at a bundle takes in. */
export interface Plan {
  /** Modules that the program may start or load by a path that it works out. The entry is the first. */
  roots: Set<string>
  /** The directories of the packages to leave outside, or `all`. */
  outside: Set<string> | 'all'
}

/** Leads the bundler through a program's modules, and notes what it meets. One serves every attempt of a build. */
export class Graph {
  readonly inputs: Inputs
  readonly resolver: Resolver
  /** The project's own modules. */
  readonly facts: Map<string, Facts> = new Map()
  /** Every file that the last attempt took in. */
  readonly modules: Set<string> = new Set()
  /** Packages that turned out unfit for a bundle. */
  readonly unsafe: Set<string> = new Set()
  /** The project's imports that lead nowhere, in the last attempt. */
  readonly unresolved: { specifier: string; importer: string }[] = []
  /** ES modules that the bundle leaves outside, and loads with `require`. */
  readonly requiredModules: Set<string> = new Set()
  /** The files that are ES modules by their extension or their package's `type`. */
  readonly declaredModules: Set<string> = new Set()
  /** Whether the last attempt has a static import of a package that it leaves outside. */
  loadsEagerly = false
  readonly #tools: Tools
  readonly #entry: string

  constructor(tools: Tools, recipe: Recipe) {
    this.#tools = tools
    this.#entry = recipe.entry
    this.inputs = new Inputs(tools)
    this.resolver = new Resolver(tools, recipe)
  }

  resolve(specifier: string, importer: string, kind: ImportKind): Resolved | undefined {
    const wanted = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier
    const found = this.resolver.resolve(wanted, importer, kind)
    for (const each of this.resolver.expand(wanted, importer)) this.inputs.addImport(each, importer, found?.path)
    return found
  }

  plugin({ roots, outside }: Plan): Plugin {
    this.modules.clear()
    this.requiredModules.clear()
    this.unresolved.length = 0
    this.loadsEagerly = false
    const isOutside = (file: string): boolean =>
      file.endsWith('.node') || (isDependency(file) && (outside === 'all' || outside.has(packageOf(file))))
    return {
      name: 'testscript',
      resolveId: (specifier, importer, { kind }) => {
        if (specifier.startsWith('\0testscript:')) return specifier
        if (!importer || /^(\0|data:|@oxc-project\/runtime\/)/.test(specifier)) return undefined
        const from = importer === ENTRY_ID ? this.#entry : importer
        const how = kind === 'require-call' ? 'require' : 'import'
        const [aliased = specifier] = this.resolver.expand(specifier, from)
        if (isBuiltin(aliased)) return { id: aliased, external: true }
        const found = this.resolve(specifier, from, how)
        if (!found) {
          // As from source, a missing module that is asked for by a call fails only if the call is made.
          if (how === 'require') return standIn('value', from, specifier)
          if (isDependency(from)) this.unsafe.add(packageOf(from))
          else this.unresolved.push({ specifier, importer: from })
          return { id: specifier, external: true }
        }
        if (isOutside(found.path) && found.path !== this.#entry) {
          if (!isDependency(found.path)) this.inputs.addModule(found.path)
          const isModule = how === 'import' && String(found.moduleType) === 'module'
          this.loadsEagerly ||= kind !== 'dynamic-import'
          if (isModule) this.requiredModules.add(found.path)
          return standIn(isModule ? 'module' : 'value', from, found.path)
        }
        if (String(found.moduleType) === 'module') this.declaredModules.add(found.path)
        // `sideEffects: false` is a promise to those who import a package, and says nothing of its own program.
        const moduleSideEffects = isDependency(found.path) && found.path !== this.#entry ? undefined : true
        return { id: found.path, packageJsonPath: found.packageJsonPath, moduleSideEffects }
      },
      load: (id) => {
        if (id === ENTRY_ID) return entryCode([...roots])
        if (id.startsWith(STAND_IN)) return standInCode(id)
        if (!id.startsWith('/')) return undefined
        this.modules.add(id)
        if (!isDependency(id) || id === this.#entry) return this.#loadOwn(id)
        this.inputs.addModule(id)
        if (!isSafeToBundle(this.#tools, id, this.inputs.stamps.note('stat', id))) this.unsafe.add(packageOf(id))
        return undefined
      },
      transform: {
        filter: { id: { include: [CODE], exclude: isDependency(this.#entry) ? [] : [/\/node_modules\//] } },
        handler: (code, id) => {
          const facts = this.facts.get(id)
          const text = facts && rewriteModule(id, code, facts, (load) => this.#isBundled(load, id))
          return text && { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() }
        },
      },
    }
  }

  #loadOwn(file: string): string | undefined {
    const code = CODE.test(file) ? this.inputs.stamps.read(file) : undefined
    this.inputs.addModule(file)
    if (code !== undefined) this.facts.set(file, readFacts(this.#tools, file, code))
    // The bundler would take a file that mentions `module` and exports nothing for CommonJS.
    return code !== undefined && this.declaredModules.has(file) ? `${code}\nexport {}` : code
  }

  #isBundled({ specifier, kind }: Load, importer: string): boolean {
    return specifier !== undefined && (isBuiltin(specifier) || this.resolve(specifier, importer, kind) !== undefined)
  }
}

/** With more than one root, none runs until it is asked for. */
function entryCode(roots: string[]): string {
  const paths = roots.map((file) => JSON.stringify(file))
  if (paths.length === 1) return `import ${paths[0]}`
  return `${HOST}.modules = { ${paths.map((file) => `${file}: () => import(${file})`).join(', ')} }`
}

/** A module that loads one from outside the bundle. A plain external would be hoisted, and run out of turn. */
function standIn(kind: 'module' | 'value' | 'namespace', importer: string, target: string): string {
  const from = target.startsWith('/') ? target : importer
  return `${STAND_IN}${Buffer.from(JSON.stringify([kind, from, target])).toString('hex')}.${kind === 'module' ? 'm' : 'c'}js`
}

function standInCode(id: string): string {
  const [kind, from = '', target = ''] = JSON.parse(
    Buffer.from(id.slice(STAND_IN.length), 'hex').toString(),
  ) as string[]
  const value = `${HOST}.of(${JSON.stringify(from)}).require(${JSON.stringify(target)})`
  if (kind !== 'module') return `module.exports = ${value}`
  return `export * from ${JSON.stringify(standIn('namespace', from, target))}; export default ${value}.default`
}
