import path from 'node:path'
import type { ResolveResult } from 'rolldown/experimental'
import { isDependency, type Resolution, SOURCE_EXTENSIONS } from './recipe.ts'

export type Tools = typeof import('rolldown/experimental')
export type ImportKind = 'import' | 'require'
export type Resolved = ResolveResult & { path: string }

/** Finds what an import means: in the project's files as Vite and TypeScript would, and in dependencies as Node does. */
export class Resolver {
  readonly #resolution: Resolution
  readonly #own: Record<ImportKind, InstanceType<Tools['ResolverFactory']>>
  readonly #node: Record<ImportKind, InstanceType<Tools['ResolverFactory']>>

  constructor({ ResolverFactory }: Tools, resolution: Resolution) {
    this.#resolution = resolution
    const both = (options: ConstructorParameters<Tools['ResolverFactory']>[0]) => {
      const make = (kind: ImportKind) =>
        new ResolverFactory({
          conditionNames: [kind, 'node', 'node-addons', 'module-sync', ...resolution.conditions],
          moduleType: true,
          nodePath: false,
          ...options,
        })
      return { import: make('import'), require: make('require') }
    }
    this.#node = both({ extensions: ['.js', '.json', '.node'] })
    this.#own = both({
      tsconfig: 'auto',
      extensions: ['.ts', '.tsx', '.mts', '.js', '.mjs', '.jsx', '.cts', '.cjs', '.json', '.node'],
      extensionAlias: SOURCE_EXTENSIONS,
    })
  }

  /** What the project's aliases make of a specifier, in the order to try. */
  expand(specifier: string, importer: string): string[] {
    for (const { find, replacement } of isDependency(importer) ? [] : this.#resolution.aliases) {
      const pattern = typeof find === 'string' ? find : new RegExp(find.source, find.flags)
      const matches = typeof pattern === 'string' ? startsWithSegment(specifier, pattern) : pattern.test(specifier)
      if (!matches) continue
      const replaced = specifier.replace(pattern, replacement)
      // Vite takes `/src` from the project's root too.
      return /^[./]/.test(replaced) ? [replaced, path.join(this.#resolution.root, replaced)] : [replaced]
    }
    return [specifier]
  }

  resolve(specifier: string, importer: string, kind: ImportKind): Resolved | undefined {
    for (const each of this.expand(specifier, importer)) {
      const own = isDependency(importer) ? undefined : this.#own[kind].resolveFileSync(importer, each)
      if (own?.path && !isDependency(own.path)) return own as Resolved
      // A package may ship its TypeScript beside the JavaScript that Node would load.
      const asNode = this.#node[kind].sync(path.dirname(importer), each)
      const found = asNode.path ? asNode : own
      if (found?.path) return found as Resolved
    }
    return undefined
  }
}

function startsWithSegment(specifier: string, prefix: string): boolean {
  return specifier === prefix || specifier.startsWith(prefix.endsWith('/') ? prefix : `${prefix}/`)
}
