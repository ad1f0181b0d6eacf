import fs from 'node:fs'
import path from 'node:path'
import { messageOf } from '@testscript/runtime/errors'
import { ancestors, statOf } from '@testscript/runtime/files'
import { createPathsMatcher, parseTsconfig, type TsConfigJson } from 'get-tsconfig'
import { parse } from 'jsonc-parser'
import type { Exports } from 'resolve.exports'
import { isDependency } from '../plan.ts'
import { BuildError } from './errors.ts'
import type { Tools } from './toolchain.ts'

export interface Manifest {
  name: string
  version?: string
  type?: string
  main?: string
  exports?: Exports
}

export interface Package {
  directory: string
  manifest: Manifest
}

export interface Tsconfig {
  options: TsConfigJson.CompilerOptions
  /** The paths that `paths` and `baseUrl` give for a specifier. */
  matchPaths: (specifier: string) => string[]
}

const NO_TSCONFIG: Tsconfig = { options: {}, matchPaths: () => [] }

/** The `package.json` and `tsconfig.json` files that govern a program's sources. */
export class Configs {
  /** The files that were read, and those that would have been had they existed. */
  readonly inputs: Set<string> = new Set()
  readonly #tools: Tools
  readonly #cache: InstanceType<Tools['TsconfigCache']>
  readonly #packages = new Map<string, Package | undefined>()
  readonly #tsconfigs = new Map<string, Tsconfig>()
  readonly #governing = new Map<string, Tsconfig>()

  constructor(tools: Tools) {
    this.#tools = tools
    this.#cache = new tools.TsconfigCache()
  }

  /** The nearest package at or above a directory. */
  packageAt(directory: string): Package | undefined {
    if (this.#packages.has(directory)) return this.#packages.get(directory)
    const file = path.join(directory, 'package.json')
    const parent = path.dirname(directory)
    this.inputs.add(file).add(path.join(directory, 'tsconfig.json'))
    let found: Package | undefined
    // Node says what is wrong with one that is not JSON.
    if (statOf(file)?.isFile()) found = { directory, manifest: { name: '', ...parse(fs.readFileSync(file, 'utf8')) } }
    else if (parent !== directory && path.basename(parent) !== 'node_modules') found = this.packageAt(parent)
    this.#packages.set(directory, found)
    return found
  }

  /** The real directory of the package that Node finds under a name. */
  findInstalled(name: string, importer: string): string | undefined {
    const places = ancestors(path.dirname(importer)).map((directory) => path.join(directory, 'node_modules', name))
    const found = places.find((place) => statOf(place)?.isDirectory())
    return found && fs.realpathSync.native(found)
  }

  /** The config whose `include` or `references` take in a file. */
  tsconfigOf(file: string): Tsconfig {
    let tsconfig = isDependency(file) ? NO_TSCONFIG : this.#governing.get(file)
    if (tsconfig) return tsconfig
    try {
      // Rolldown would take an unescaped `#` for the start of a URL's fragment, and find no config.
      const resolved = this.#tools.resolveTsconfig(file.replaceAll('#', '\0#'), this.#cache)
      const chain = resolved?.tsconfigFilePaths ?? []
      for (const each of chain) this.inputs.add(each)
      tsconfig = chain[0] ? this.readTsconfig(chain[0]) : NO_TSCONFIG
      // get-tsconfig turns this on for `node16` and `nodenext`, whatever the target. tsc goes by the target alone.
      const useDefineForClassFields = resolved?.tsconfig.compilerOptions.useDefineForClassFields
      tsconfig = { ...tsconfig, options: { ...tsconfig.options, useDefineForClassFields } }
    } catch (error) {
      // The fault may be in any config that the nearest one extends or refers to.
      for (const directory of ancestors(path.dirname(file))) this.#addNamed(path.join(directory, 'tsconfig.json'))
      throw new BuildError(messageOf(error))
    }
    this.#governing.set(file, tsconfig)
    return tsconfig
  }

  readTsconfig(file: string): Tsconfig {
    let tsconfig = this.#tsconfigs.get(file)
    if (tsconfig) return tsconfig
    this.#addNamed(file)
    const config = parseTsconfig(file)
    const matchPaths = createPathsMatcher({ path: file, config }) ?? NO_TSCONFIG.matchPaths
    this.#tsconfigs.set(file, (tsconfig = { options: config.compilerOptions ?? {}, matchPaths }))
    return tsconfig
  }

  #addNamed(config: string): void {
    const configs = new Set([config])
    for (const each of configs) {
      this.inputs.add(each)
      const text = statOf(each)?.isFile() ? fs.readFileSync(each, 'utf8') : ''
      for (const [, name = ''] of text.matchAll(/"(\.[^"*]*\.json)"/g)) configs.add(path.resolve(each, '..', name))
    }
  }
}

/** Whether a config says that `tsc` builds the program for Node, rather than leaving that to a bundler. */
export function isBuiltByTsc({ options: { module, moduleResolution } }: Tsconfig): boolean {
  return /^(node(\d\d|next)|commonjs)$/i.test(module ?? '') && moduleResolution?.toLowerCase() !== 'bundler'
}
