import { isBuiltin } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { Built } from '../cache.ts'
import { isDependency, type Recipe } from '../recipe.ts'
import { type ImportKind, type Resolved, Resolver, type Tools } from '../resolver.ts'
import { type Facts, readFacts } from './facts.ts'
import { Inputs } from './inputs.ts'

const CODE = /\.[cm]?[jt]sx?$/

export interface OwnModule {
  code: string
  facts: Facts
}

/** The project's own modules that a program reaches, each read once. */
export class Graph {
  readonly entry: string
  readonly inputs: Inputs
  readonly resolver: Resolver
  readonly modules: Map<string, OwnModule> = new Map()
  readonly foreign: Built['foreign'] = []
  readonly #tools: Tools
  readonly #resolved = new Map<string, Resolved | undefined>()

  constructor(tools: Tools, recipe: Recipe) {
    this.#tools = tools
    this.entry = recipe.entry
    this.inputs = new Inputs(tools)
    this.resolver = new Resolver(tools, recipe)
  }

  isOwn(file: string): boolean {
    return file === this.entry || !isDependency(file)
  }

  resolve(specifier: string, importer: string, kind: ImportKind): Resolved | undefined {
    const key = `${kind}\0${importer}\0${specifier}`
    if (this.#resolved.has(key)) return this.#resolved.get(key)
    const wanted = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier
    const found = this.resolver.resolve(wanted, importer, kind)
    for (const each of this.resolver.expand(wanted, importer)) this.inputs.addImport(each, importer, found?.path)
    this.#resolved.set(key, found)
    return found
  }

  /** Takes in one of the project's files, and all those that it imports. Gives it, if it is code. */
  add(file: string): OwnModule | undefined {
    const reached = new Set([file])
    for (const each of reached) {
      if (this.modules.has(each)) continue
      const code = CODE.test(each) ? this.inputs.stamps.read(each) : undefined
      this.inputs.addModule(each)
      if (code === undefined) continue
      const facts = readFacts(this.#tools, each, code)
      this.modules.set(each, { code, facts })
      const imports = facts.imports.map((specifier) => ({ specifier, kind: 'import' as const }))
      for (const { specifier, kind } of [...imports, ...facts.loads]) {
        if (specifier === undefined || isBuiltin(specifier)) continue
        const found = this.resolve(specifier, each, kind)
        if (found && this.isOwn(found.path)) reached.add(found.path)
        else if (!specifier.startsWith('.')) this.foreign.push({ specifier, importer: each, isMissing: !found })
      }
    }
    return this.modules.get(file)
  }
}
