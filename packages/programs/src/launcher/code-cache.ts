import { Pack } from '../pack.ts'
import { type Compilable, disk, path, saveAtExit, vm } from './builtins.ts'
import type { Internals, ModuleWrap } from './internals.ts'

/** For each module, a checksum of its code, and the part of the pack that V8 made of it. */
type Index = Record<string, [checksum: number, part: number]>

const WRAPPER = '(function (exports, require, module, __filename, __dirname) {'
/** In Node 20, `import()` fails in code that comes from the cache: https://github.com/nodejs/node/issues/43663 */
const MAY_IMPORT = process.version.startsWith('v20.') ? /\b(import|eval|(Async)?Function)\s*\(/ : undefined

/**
 * V8's compiled code for all of a program's modules, in one file. Unlike Node's own compile cache, it is made as a run
 * ends, so that it has the functions that were called, and it can leave out the modules whose coverage is wanted.
 */
export class CodeCache {
  readonly #file: string
  readonly #internals: Internals
  readonly #isWanted: (file: string) => boolean
  readonly #pack: Pack<Index> | undefined
  readonly #compiled = new Map<string, [checksum: number, Pick<ModuleWrap, 'createCachedData'>]>()
  #scratch = Buffer.alloc(0)

  constructor(file: string, internals: Internals, isWanted: (file: string) => boolean) {
    this.#file = file
    this.#internals = internals
    this.#isWanted = isWanted
    try {
      this.#pack = new Pack(disk.readFileSync(file))
    } catch {
      // There is no usable cache yet, so this run will make one.
    }
  }

  /** `compile` is Node's own way, which is used for whatever is not in the cache. */
  compileModule(href: string, file: string, code: string, compile: () => ModuleWrap): ModuleWrap {
    if (!this.#isWanted(file) || MAY_IMPORT?.test(code)) return compile()
    const { ModuleWrap, utils, symbols } = this.#internals
    const checksum = this.#checksum(code)
    const cached = this.#find(file, checksum)
    try {
      if (cached) {
        const module = new ModuleWrap(href, undefined, code, 0, 0, cached)
        utils.registerModule(module, {
          importModuleDynamically: (specifier: string, _: unknown, ...rest: unknown[]) =>
            this.#internals.loader.import(specifier, href, ...rest),
        })
        // With this mark, Node fills in `import.meta` as for any module of its own loader.
        module[symbols.hostOptions] = symbols.defaultModule
        return module
      }
    } catch {
      // V8 has refused the cache, as it does when its flags differ.
    }
    // A module that has run cannot be saved. A second one of the same text never runs, but shares its functions.
    this.#add(file, checksum, compile())
    return compile()
  }

  /** Runs a CommonJS module as Node does. False, with nothing run, if that is better left to Node. */
  runCommonJs(module: Compilable, file: string, code: string): boolean {
    if (!this.#isWanted(file) || MAY_IMPORT?.test(code)) return false
    const { makeRequireFunction, symbols } = this.#internals
    const checksum = this.#checksum(code)
    const cachedData = this.#find(file, checksum)
    let script: InstanceType<typeof vm.Script>
    try {
      script = new vm.Script(`${WRAPPER}\n${code.replace(/^#!/, '//')}\n})`, {
        filename: file,
        lineOffset: -1,
        cachedData,
        importModuleDynamically: symbols.defaultScript as never,
      })
    } catch {
      // It is an ES module, or has an error for Node to report.
      return false
    }
    if (script.cachedDataRejected !== false) this.#add(file, checksum, script)
    const body = script.runInThisContext() as (...args: unknown[]) => unknown
    Reflect.set(module, symbols.isExecuting, true)
    body.call(module.exports, module.exports, makeRequireFunction(module), module, file, path.dirname(file))
    Reflect.set(module, symbols.isExecuting, false)
    return true
  }

  /** Given a string, `crc32` would first encode it as UTF-8, which is much slower. */
  #checksum(code: string): number {
    if (this.#scratch.length < code.length * 2) this.#scratch = Buffer.allocUnsafeSlow(code.length * 4)
    return this.#internals.crc32(this.#scratch.subarray(0, this.#scratch.write(code, 'utf16le')), 0)
  }

  #find(file: string, checksum: number): Buffer | undefined {
    const entry = this.#pack?.index[file]
    return entry?.[0] === checksum ? this.#pack?.part(entry[1]) : undefined
  }

  #add(file: string, checksum: number, compiled: Pick<ModuleWrap, 'createCachedData'>): void {
    if (this.#compiled.size === 0) saveAtExit(this.#file, () => this.#serialize())
    this.#compiled.set(file, [checksum, compiled])
  }

  #serialize(): Buffer {
    return Pack.write<Index>((add) => {
      const index: Index = {}
      for (const [file, [checksum, part]] of Object.entries(this.#pack?.index ?? {})) {
        if (this.#pack && !this.#compiled.has(file) && disk.existsSync(file))
          index[file] = [checksum, add(this.#pack.part(part))]
      }
      for (const [file, [checksum, compiled]] of this.#compiled)
        index[file] = [checksum, add(compiled.createCachedData())]
      return index
    })
  }
}
