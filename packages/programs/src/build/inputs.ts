import path from 'node:path'
import { ancestors, statOf } from '@testscript/runtime'
import { isDependency, SOURCE_EXTENSIONS } from '../recipe.ts'
import type { Tools } from '../resolver.ts'
import { type Answers, Stamps } from '../stamps.ts'

/** Notes all that a build reads, and all that it would have read had it been there. */
export class Inputs {
  readonly stamps: Stamps = new Stamps()
  /** The project's files that can alter the program. */
  readonly files: Set<string> = new Set()
  readonly #tools: Tools
  readonly #tsconfigs: InstanceType<Tools['TsconfigCache']>
  readonly #directories = new Set<string>()

  constructor(tools: Tools) {
    this.#tools = tools
    this.#tsconfigs = new tools.TsconfigCache()
  }

  get answers(): Answers {
    return this.stamps.answers
  }

  /** A module, and the manifests and configs that govern it. */
  addModule(file: string): void {
    this.#addFile(file)
    if (!isDependency(file)) this.#tsconfigOf(file)
    for (const directory of ancestors(path.dirname(file))) {
      if (this.#directories.has(directory) || path.basename(directory) === 'node_modules') break
      this.#directories.add(directory)
      this.#addFile(path.join(directory, 'package.json'))
      if (!isDependency(file)) this.#addFile(path.join(directory, 'tsconfig.json'))
    }
  }

  /** The places where a new file or link would change what an import means. */
  addImport(specifier: string, importer: string, found: string | undefined): void {
    const isPath = /^(\.\.?(\/|$)|\/)/.test(specifier)
    const places = isPath ? [path.resolve(path.dirname(importer), specifier)] : []
    if (!isPath) this.addPackage(/^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? '', path.dirname(importer))
    if (isDependency(importer)) return
    if (!isPath) places.push(...this.#mappedByTsconfig(specifier, importer))
    if (found && !isDependency(found)) places.push(found)
    for (const place of places) {
      this.stamps.note('near', place)
      if (isDependency(place)) continue
      const extension = path.extname(place)
      const meant = SOURCE_EXTENSIONS[extension]?.map((each) => place.slice(0, -extension.length) + each)
      const guesses = ['.ts', '.tsx', '.js', '/index.ts', '/index.js'].map((ending) => place + ending)
      const candidates = place === found ? [] : (meant ?? [place, ...guesses])
      for (const file of candidates) if (!statOf(file)) this.files.add(file)
    }
  }

  /** Looks for a package as Node does, and gives its real directory. */
  addPackage(name: string, from: string): string | undefined {
    for (const directory of ancestors(from)) {
      const found = this.stamps.note('link', path.join(directory, 'node_modules', name))
      if (!found) continue
      this.#addFile(path.join(found, 'package.json'))
      return found
    }
    return undefined
  }

  #addFile(file: string): void {
    this.stamps.note(isDependency(file) ? 'stat' : 'text', file)
    if (!isDependency(file)) this.files.add(file)
  }

  #mappedByTsconfig(specifier: string, importer: string): string[] {
    const { paths = {}, baseUrl } = this.#tsconfigOf(importer) ?? {}
    const mapped = Object.entries(paths).flatMap(([pattern, targets]) => {
      const [before = '', after] = pattern.split('*')
      if (after === undefined) return pattern === specifier ? targets : []
      if (!specifier.startsWith(before) || !specifier.endsWith(after)) return []
      const middle = specifier.slice(before.length, specifier.length - after.length)
      return targets.map((target) => target.replace('*', () => middle))
    })
    return baseUrl ? [...mapped, path.resolve(baseUrl, specifier)] : mapped
  }

  #tsconfigOf(file: string): { paths?: Record<string, string[]>; baseUrl?: string } | undefined {
    try {
      const found = this.#tools.resolveTsconfig(file, this.#tsconfigs)
      for (const each of found?.tsconfigFilePaths ?? []) this.#addFile(each)
      return found?.tsconfig.compilerOptions
    } catch {
      // The bundler says what is wrong with it. That may be in any config that it extends.
      for (const directory of ancestors(path.dirname(file))) this.#addExtended(path.join(directory, 'tsconfig.json'))
      return undefined
    }
  }

  #addExtended(config: string): void {
    this.#addFile(config)
    if (!statOf(config)?.isFile()) return
    for (const [, name = ''] of this.stamps.read(config).matchAll(/"(\.[^"]*\.json)"/g)) {
      const file = path.resolve(path.dirname(config), name)
      if (!this.files.has(file) && !isDependency(file)) this.#addExtended(file)
    }
  }
}
