import { sourceMapComment } from '../plan.ts'
import { type Compilable, disk, fileOf, Module, url } from './builtins.ts'
import type { Sources } from './sources.ts'

const NEEDS_BUNDLER =
  /^(ERR_(MODULE_NOT_FOUND|UNSUPPORTED_DIR_IMPORT|IMPORT_\w+_MISSING|UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING)) |Named export .* not found|not defined in ES module scope/

/** Makes stacks name the lines of the sources. `--enable-source-maps` would read every map at every start. */
export function mapStacksLazily({ mappings }: Sources): void {
  const { _compile: compile } = Module.prototype
  /** Node forgets a module's source map when the module is collected. */
  const holders = new Map<string, Compilable>()
  const load = (file: string): void => {
    const read = mappings.get(file)
    if (!read || holders.has(file)) return
    // Node takes note of a map only as it compiles a module that names one. This is one, under the source's name.
    const holder = new Module(file) as Compilable
    holders.set(file, holder)
    compile.call(holder, sourceMapComment(url.pathToFileURL(file).href, read()), file)
  }
  const format = Error.prepareStackTrace.bind(Error)
  Error.prepareStackTrace = (error, trace) => {
    const own = trace.filter((site) => site.getFileName() !== import.meta.filename)
    const files = own.map((site) => site.getFileName() ?? '').map((name) => fileOf(name) ?? name)
    if (!files.some((file) => mappings.has(file))) return format(error, own) as unknown
    const wasEnabled = process.sourceMapsEnabled
    process.setSourceMapsEnabled(true)
    files.forEach(load)
    const stack: unknown = format(error, own)
    if (!wasEnabled) process.setSourceMapsEnabled(false)
    return stack
  }
  onFatalError(() => {
    // Node quotes the line that threw, which may be in a file that no stack has named.
    process.setSourceMapsEnabled(true)
    for (const file of mappings.keys()) load(file)
  })
}

/** Adds a line to Node's own error, if the program dies of something that a bundler allows. */
export function adviseOnBundler(): void {
  onFatalError((error) => {
    if (!(error instanceof Error) || !NEEDS_BUNDLER.test(`${String(Reflect.get(error, 'code'))} ${error.message}`))
      return
    const advice =
      'If a bundler builds this program together with its dependencies, set `bundle: true` for it in `bin`.'
    process.once('exit', () => disk.writeFileSync(2, `vitest-testscript: Node refuses this program. ${advice}\n`))
  })
}

function onFatalError(listener: (error: unknown) => void): void {
  process.on('uncaughtExceptionMonitor', (error) => {
    if (process.listenerCount('uncaughtException') === 0) listener(error)
  })
}
