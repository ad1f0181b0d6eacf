import fs from 'node:fs'
import { isBuiltin } from 'node:module'
import type { OutputChunk, Plugin, ResolveIdResult } from 'rolldown'
import { HOST, isDependency, type Recipe } from '../recipe.ts'
import type { ImportKind } from '../resolver.ts'
import { digest } from '../stamps.ts'
import type { Graph } from './graph.ts'
import type { Outside } from './outside.ts'
import { relocateModule, rewriteModule } from './rewrite.ts'

export type Bundler = typeof import('rolldown')

const VIRTUAL = '\0testscript:'
const ENTRY_ID = `${VIRTUAL}entry`
const ALWAYS_LOADED = /^(node:)?(buffer|events|fs|module|path|process|url|util)$/

/** One run of the bundler, and what it met on the way. */
export class Attempt {
  /** The dependencies' files that went into the bundle. */
  readonly bundled: string[] = []
  /** The project's static imports that lead nowhere. */
  readonly unresolved: { specifier: string; importer: string }[] = []
  /** ES modules that the bundle leaves outside, and loads with `require`. */
  readonly requiredModules: Set<string> = new Set()
  /** The files that are ES modules by their extension or their package's `type`. */
  readonly declaredModules: Set<string> = new Set()
  /** Those of Node's modules that are imported. */
  readonly builtins: Set<string> = new Set()
  /** Something that is left outside may be loaded at every start. */
  loadsEagerly = false
  readonly #graph: Graph
  readonly #outside: Outside | undefined
  readonly #virtual = new Map<string, string>()

  /** Without `outside`, every dependency is left outside. */
  constructor(graph: Graph, outside?: Outside) {
    this.#graph = graph
    this.#outside = outside
  }

  /** `roots` are the modules that the program may start or load by path. With several, none runs until it is asked for. */
  async run({ rolldown, VERSION }: Bundler, recipe: Recipe, roots: string[]): Promise<OutputChunk> {
    const paths = roots.map((file) => JSON.stringify(file))
    const table = `${HOST}.modules = { ${paths.map((file) => `${file}: () => import(${file})`).join(', ')} }`
    this.#virtual.set(ENTRY_ID, paths.length === 1 ? `import ${paths[0]}` : table)
    const build = await rolldown({
      input: ENTRY_ID,
      cwd: recipe.root,
      platform: 'node',
      plugins: [this.#plugin()],
      logLevel: 'silent',
      // Even a module that is marked to be kept whole would lose its dead branches.
      treeshake: !recipe.coverage,
      optimization: { inlineConst: false },
      transform: { target: `node${process.versions.node}` },
    })
    try {
      const { output } = await build.generate({
        format: 'esm',
        dir: recipe.root,
        codeSplitting: false,
        keepNames: true,
        minify: false,
        comments: false,
        sourcemap: 'hidden',
        // The release candidates that came with Vite 8.0 warn of this option.
        ...(!VERSION.includes('-rc') && { sourcemapExcludeSources: true }),
        postBanner: '/* The launcher calls this function. */',
      })
      return output[0]
    } finally {
      await build.close()
    }
  }

  #plugin(): Plugin {
    const graph = this.#graph
    return {
      name: 'testscript',
      resolveId: (specifier, importer, { kind }) => {
        if (specifier.startsWith(VIRTUAL)) return specifier
        if (!importer || /^(\0|data:|@oxc-project\/runtime\/)/.test(specifier)) return undefined
        const from = importer === ENTRY_ID ? graph.entry : importer
        return this.#resolve(specifier, from, kind === 'require-call' ? 'require' : 'import', kind === 'dynamic-import')
      },
      load: (id) => {
        if (!id.startsWith('/')) return this.#virtual.get(id)
        if (!graph.isOwn(id)) {
          this.bundled.push(id)
          graph.inputs.addModule(id)
          const facts = this.#outside?.factsOf(id)
          if (!facts) return undefined
          const text = relocateModule(id, fs.readFileSync(id, 'utf8'), facts)
          return { code: text.toString(), map: text.generateMap({ source: id, hires: 'boundary' }).toString() }
        }
        const code = graph.add(id)?.code
        // The bundler would take a file that mentions `module` and exports nothing for CommonJS.
        return code !== undefined && this.declaredModules.has(id) ? `${code}\nexport {}` : code
      },
      transform: {
        filter: { id: { exclude: isDependency(graph.entry) ? [] : [/\/node_modules\//] } },
        handler(code, id) {
          const facts = graph.modules.get(id)?.facts
          const text =
            facts &&
            rewriteModule(id, code, facts, ({ specifier, kind }) =>
              Boolean(specifier && (isBuiltin(specifier) || graph.resolve(specifier, id, kind))),
            )
          return text && { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() }
        },
      },
    }
  }

  #resolve(specifier: string, importer: string, kind: ImportKind, isLazy: boolean): ResolveIdResult {
    const graph = this.#graph
    const [aliased = specifier] = graph.resolver.expand(specifier, importer)
    if (isBuiltin(aliased)) {
      this.builtins.add(aliased.replace('node:', ''))
      if (kind === 'import' && ALWAYS_LOADED.test(aliased)) return { id: aliased, external: true }
      // The rest take time to load, and some print a warning, so they must wait for the module that imports them.
      // For a `require`, this spares the bundle a `createRequire` at every start.
      const code = `module.exports = process.getBuiltinModule(${JSON.stringify(aliased)})`
      const id = `${VIRTUAL}${kind}:${aliased}.cjs`
      this.#virtual.set(id, code)
      return { id, moduleSideEffects: kind === 'require' }
    }
    const found = graph.resolve(specifier, importer, kind)
    if (!found) {
      // As from source, a missing module that is asked for by a call fails only if the call is made.
      if (kind === 'require') return this.#standIn(importer, specifier, false)
      if (graph.isOwn(importer)) this.unresolved.push({ specifier, importer })
      else this.#outside?.add(importer)
      return { id: specifier, external: true }
    }
    const { path: file, packageJsonPath } = found
    const isModule = String(found.moduleType) === 'module'
    if (graph.isOwn(file) ? file.endsWith('.node') : (this.#outside?.examine(file) ?? true)) {
      this.loadsEagerly ||= !isLazy
      if (isModule) this.requiredModules.add(file)
      return this.#standIn(file, file, isModule && kind === 'import')
    }
    if (isModule) this.declaredModules.add(file)
    // `sideEffects: false` is a promise to those who import a package, and says nothing of its own program.
    return { id: file, packageJsonPath, moduleSideEffects: graph.isOwn(file) || undefined }
  }

  /** A module that loads one from outside the bundle. A plain external would be hoisted, and run out of turn. */
  #standIn(from: string, target: string, asModule: boolean): string {
    const value = `${HOST}.of(${JSON.stringify(from)}).require(${JSON.stringify(target)})`
    const id = `${VIRTUAL}${digest(value).slice(0, 12)}`
    this.#virtual.set(`${id}.cjs`, `module.exports = ${value}`)
    this.#virtual.set(`${id}.mjs`, `export * from ${JSON.stringify(`${id}.cjs`)}; export default ${value}.default`)
    return `${id}.${asModule ? 'mjs' : 'cjs'}`
  }
}
