import { type Recipe, SOURCE_EXTENSIONS } from '../recipe.ts'
import { type Compilable, fs, Module, path, url } from './builtins.ts'
import type * as Hooks from './hooks.ts'

// For TypeScript that is in no bundle. The compiler loads only if there is some.

function hooks(recipe: Recipe): typeof Hooks {
  const loaded = Module.createRequire(import.meta.filename)('./hooks.js') as typeof Hooks
  loaded.configure(recipe)
  return loaded
}

/** The real path of the file that a path means: `worker.js` may stand for `worker.ts`. */
export function sourceOf(given: string): string {
  const extension = path.extname(given)
  const others = SOURCE_EXTENSIONS[extension]?.map((each) => given.slice(0, -extension.length) + each) ?? []
  const found = [given, ...others].find((file) => fs.existsSync(file))
  return found === undefined ? given : fs.realpathSync.native(found)
}

/** The URL that an import in one of the project's files means. */
export function resolveFrom(recipe: Recipe, specifier: string, importer: string): string {
  if (Module.isBuiltin(specifier)) return specifier.startsWith('node:') ? specifier : `node:${specifier}`
  const isPlain = /^(\.{0,2}\/|\w+:)/.test(specifier)
  const plain = isPlain ? new URL(specifier, url.pathToFileURL(importer)).href : undefined
  if (plain && (!plain.startsWith('file:') || plain.endsWith('/') || fs.existsSync(new URL(plain)))) return plain
  const found = hooks(recipe).find(specifier, importer, 'import')
  const resolved = found === undefined ? plain : url.pathToFileURL(found).href
  if (resolved) return resolved
  const message = `Cannot find package '${specifier}' imported from ${importer}`
  throw Object.assign(new Error(message), { code: 'ERR_MODULE_NOT_FOUND' })
}

/** Lets `require` load TypeScript. */
export function compileOnRequire(recipe: Recipe): void {
  for (const extension of ['.ts', '.cts', '.mts', '.tsx']) {
    // Hidden, or Node would try these extensions in every dependency, and tools would take them for another loader's.
    Object.defineProperty(Reflect.get(Module, '_extensions'), extension, {
      configurable: true,
      writable: true,
      value: (module: Compilable, file: string) => hooks(recipe).requireSource(module, file),
    })
  }
}

let isRegistered = false

/** Lets `import` load TypeScript too. */
export function compileOnDemand(recipe: Recipe, main: string): void {
  if (isRegistered) return
  isRegistered = true
  process.setSourceMapsEnabled(true)
  compileOnRequire(recipe)
  Reflect.set(globalThis, Symbol.for('testscript.main'), main)
  const { registerHooks } = Module as { registerHooks?: (hooks: object) => void }
  if (registerHooks) registerHooks(hooks(recipe).inThread)
  else Module.register('./hooks.js', url.pathToFileURL(import.meta.filename), { data: recipe })
}
