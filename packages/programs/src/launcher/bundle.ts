import type { Script } from 'node:vm'
import { BUNDLE_FILE, needsCompiling } from '../recipe.ts'
import { type Compilable, fs, Module, path, url } from './builtins.ts'
import { compile, saveAtExit } from './code-cache.ts'
import type { Import, Launch } from './index.ts'
import { compileOnDemand, compileOnRequire, resolveFrom, sourceOf } from './on-demand.ts'

/** What Node would have given one module. */
interface Own {
  meta: Pick<ImportMeta, 'url' | 'filename' | 'dirname' | 'resolve'> & { main: boolean }
  module: NodeJS.Module
  require: NodeJS.Require
  import: (specifier: unknown, options?: ImportCallOptions) => Promise<unknown>
}

/** Node's exit status for a top-level `await` that never settles. */
const UNSETTLED = 13
/** Runs are sorted into this many kinds by their arguments. It bounds how many pay for writing the code cache. */
const KINDS = 12

/** A program's bundle. Its code calls the public members. */
export class Bundle {
  /** Set by a bundle that has more than one root: how to load each. */
  modules: Record<string, () => Promise<unknown>> | undefined
  readonly #file: string
  readonly #launch: Launch
  readonly #main: string
  readonly #load: Import
  readonly #owns = new Map<string, Own>()
  /** Node forgets a module's source map when the module is collected. */
  #mapHolder: Compilable | undefined

  constructor(directory: string, launch: Launch, main: string, load: Import) {
    this.#file = `${directory}/${BUNDLE_FILE}`
    this.#launch = launch
    this.#main = main
    this.#load = load
  }

  run(): void {
    const body = this.#compile().runInThisContext() as (...args: unknown[]) => Promise<void>
    this.#mapStacksLazily()
    compileOnRequire(this.#launch)
    if (!this.#launch.isModule) this.of(this.#main)
    const file = this.#file
    const meta = {
      get url() {
        return url.pathToFileURL(file).href
      },
    }
    const start = async (): Promise<void> => {
      await body(this, this.#load, meta)
      await this.modules?.[this.#main]?.()
    }
    let isPending = true
    const onIdle = (): void => void process.once('exit', () => isPending && (process.exitCode ??= UNSETTLED))
    process.once('beforeExit', onIdle)
    // An ES module runs as a microtask, so that its promises come before `process.nextTick`.
    const running = this.#launch.isModule ? Promise.resolve().then(start) : start()
    void running
      .finally(() => {
        isPending = false
        process.off('beforeExit', onIdle)
      })
      .catch((error: unknown) => {
        // An error in loading a program is an uncaught exception, which these listeners would never see.
        if (process.listenerCount('unhandledRejection') === 0) throw error
        process.nextTick(() => {
          throw error
        })
      })
  }

  of(file: string): Own {
    let own = this.#owns.get(file)
    if (own) return own
    const isMain = file === this.#main
    const resolve = (specifier: string): string => resolveFrom(this.#launch, specifier, file)
    const meta = {
      dirname: path.dirname(file),
      filename: file,
      main: isMain,
      resolve,
      url: url.pathToFileURL(file).href,
    }
    const module = Object.assign(new Module(file), { id: isMain ? '.' : file, filename: file })
    Object.defineProperty(module, 'parent', { value: isMain ? null : this.of(this.#main).module })
    // Each `require` that is made from now on takes its `main` from here.
    if (isMain && !this.#launch.isModule) Reflect.set(process, 'mainModule', module)
    const require = (module.require = Module.createRequire(file))
    own = { meta, module, require, import: (specifier, options) => this.#import(String(specifier), file, options) }
    this.#owns.set(file, own)
    return own
  }

  /** What `import * as` gives for one of Node's modules. Its properties are read late, since some load more of Node. */
  namespace(builtin: object): object {
    const namespace = { __proto__: null, default: builtin }
    for (const key of Object.keys(builtin)) {
      Object.defineProperty(namespace, key, { enumerable: true, get: () => Reflect.get(builtin, key) as unknown })
    }
    return namespace
  }

  #compile(): Script {
    const code = fs.readFileSync(this.#file, 'utf8')
    // V8 counts nothing in code that comes from its cache.
    if (this.#launch.coverage) return compile(code, this.#file)
    const cache = `${this.#file}.cache`
    const script = compile(code, this.#file, cache)
    // Each subcommand calls other functions, so the first run of each kind adds its own.
    const kind = Buffer.from(process.argv[2] ?? '').reduce((sum, byte) => (sum * 31 + byte) % 251, 0) % KINDS
    if (this.#main === this.#launch.entry) saveAtExit(script, cache, `${cache}.${kind}`)
    return script
  }

  async #import(specifier: string, importer: string, options: ImportCallOptions | undefined): Promise<unknown> {
    const target = resolveFrom(this.#launch, specifier, importer)
    if (!target.startsWith('file:')) return this.#load(target, options)
    const file = sourceOf(url.fileURLToPath(target))
    // With a query, Node would load the module afresh.
    const load = /[?#]/.test(target) ? undefined : this.modules?.[file]
    if (load) return load()
    if (needsCompiling(file)) compileOnDemand(this.#launch, this.#main)
    return this.#load(target, options)
  }

  /** `--enable-source-maps` would read the whole map at every start. This reads it when a stack is first looked at. */
  #mapStacksLazily(): void {
    const format = Error.prepareStackTrace.bind(Error)
    const load = (): void => {
      if (this.#mapHolder) return
      process.setSourceMapsEnabled(true)
      // Node takes note of a map only as it compiles a module that names one. This is one, under the bundle's name.
      this.#mapHolder = new Module(this.#file) as Compilable
      this.#mapHolder._compile(`//# source${'MappingURL'}=${BUNDLE_FILE}.map`, this.#file)
    }
    // Node quotes the line that threw before it looks at the stack.
    process.on('uncaughtExceptionMonitor', load)
    Error.prepareStackTrace = (error, trace) => {
      if (trace.some((site) => site.getFileName() === this.#file)) load()
      const own = trace.filter((site) => site.getFileName() !== import.meta.filename)
      return format(error, own) as unknown
    }
  }
}
