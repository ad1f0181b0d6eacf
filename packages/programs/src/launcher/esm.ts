import { LOADER_FLAGS, type Redirect } from '../plan.ts'
import { buffer, fileOf, fs, Module, url, wrap } from './builtins.ts'
import type { Context } from './context.ts'
import { type Internals, type Request, type Resolved, resolveSeamOf } from './internals.ts'

// Node's own loader links and runs every module. It is only told where a source is, and what its code is.

type Next = (specifier: string) => Resolved

/** Lets `import` load the program's sources. */
export function hookImport(context: Context): void {
  const { internals } = context
  const seam = internals && resolveSeamOf(internals)
  if (internals) hookCompile(context, internals)
  if (internals && seam === 'defaults') return hookDefaults(context, internals)
  const hasLoader = LOADER_FLAGS.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '))
  if (internals && seam === 'method' && context.resolutions && !hasLoader) hookMethods(context, internals)
  else registerHooks(context)
}

function hookDefaults(context: Context, internals: Internals): void {
  wrap(
    internals.resolve,
    'defaultResolve',
    (next) => (specifier, request) => resolveOnce(context, specifier, request, (target) => next(target, request)),
  )
  for (const name of ['defaultLoad', 'defaultLoadSync'] as const)
    wrap(internals.load, name, (next) => (href, request) => readModule(context, href, request) ?? next(href, request))
  const { hooks } = internals
  if (!hooks) return
  // That thread kept a reference to the default step before this ran, so the new step is added as the first hook.
  const { addCustomLoader } = hooks
  const resolveHook = (specifier: string, request: Request): object => ({
    ...internals.resolve.defaultResolve(specifier, request),
    shortCircuit: true,
  })
  hooks.addCustomLoader = function (...args) {
    hooks.addCustomLoader = addCustomLoader
    addCustomLoader.call(this, import.meta.url, { resolve: resolveHook })
    return addCustomLoader.apply(this, args)
  }
}

function hookMethods(context: Context, { loader }: Internals): void {
  wrap(
    loader,
    'resolveSync',
    (next) =>
      (parentURL, request, ...rest) =>
        resolveOnce(context, request.specifier, { parentURL, importAttributes: request.attributes }, (specifier) =>
          next.call(loader, parentURL, { ...request, specifier }, ...rest),
        ),
  )
  wrap(
    loader,
    'load',
    (next) => (href, request) => readModule(context, href, request) ?? next.call(loader, href, request),
  )
  // These methods come before any hooks, so they give way as soon as the program registers some.
  let hasGivenWay = false
  for (const name of ['register', 'registerHooks'] as const) {
    wrap(
      Module,
      name,
      (register) =>
        ((...args: unknown[]): unknown => {
          if (!hasGivenWay) {
            hasGivenWay = true
            for (const method of ['resolveSync', 'load']) Reflect.deleteProperty(loader, method)
            registerHooks(context)
          }
          return Reflect.apply(register, Module, args)
        }) as never,
    )
  }
}

function registerHooks(context: Context): void {
  const isRequire = ({ conditions = [] }: Request): boolean => [...conditions].includes('require')
  const resolveHook = (specifier: string, request: Request, next: Next): Resolved =>
    isRequire(request) ? next(specifier) : resolve(context, specifier, request, next)
  const loadHook = (href: string, request: Request, next: (href: string) => { format: string; source: unknown }) => {
    const loaded = next(href)
    const file = loaded.format === 'module' && !isRequire(request) ? fileOf(href) : undefined
    return file ? { ...loaded, source: codeOf(context, file, String(loaded.source)) } : loaded
  }
  Module.registerHooks?.({ resolve: resolveHook, ...(!context.internals && { load: loadHook }) })
}

function hookCompile(context: Context, { utils }: Internals): void {
  wrap(utils, 'compileSourceTextModule', (compile) => (href, source, loader, options) => {
    const file = fileOf(href)
    if (!file) return compile(href, source, loader, options)
    const code = codeOf(context, file, source)
    const compileCode = (): ReturnType<typeof compile> => compile(href, code, loader, options)
    return context.codeCache && !options?.isMain
      ? context.codeCache.compileModule(href, file, code, compileCode)
      : compileCode()
  })
}

function resolveOnce(context: Context, specifier: string, request: Request, next: Next): Resolved {
  const { parentURL, importAttributes } = request
  if (!context.resolutions || !parentURL) return resolve(context, specifier, request, next)
  const filesOf = (found: Resolved): (string | undefined)[] =>
    found.url.startsWith('node:') ? [fileOf(parentURL)] : [fileOf(parentURL), fileOf(found.url)]
  const key = `${parentURL}\0${specifier}\0${importAttributes?.type ?? ''}`
  return { ...context.resolutions.remember(key, () => resolve(context, specifier, request, next), filesOf) }
}

function resolve({ sources }: Context, specifier: string, request: Request, next: Next): Resolved {
  const importer = request.parentURL && fileOf(request.parentURL)
  const follow = (redirect?: Redirect): Resolved => {
    const query = redirect && (/(?<=.)[?#].*/.exec(specifier)?.[0] ?? '')
    const found = next(redirect ? url.pathToFileURL(redirect.file).href + query : specifier)
    const file = fileOf(found.url)
    const isJsonModule = redirect?.isJsonModule && !request.importAttributes?.type
    return isJsonModule || (file && sources.isCompiled(file)) ? { ...found, format: 'module' } : found
  }
  return importer ? sources.resolve([specifier, importer, 'import'], follow, (found) => fileOf(found.url)) : follow()
}

/** Node would do the same, by way of a URL object, a buffer and, before version 22.22, another thread. */
function readModule(
  { resolutions }: Context,
  href: string,
  request: Request & Pick<Resolved, 'format'> = {},
): object | undefined {
  const isPlain = resolutions && request.format === 'module' && Object.keys(request.importAttributes ?? {}).length === 0
  const file = isPlain && fileOf(href)
  if (!file) return undefined
  const bytes = fs.readFileSync(file)
  // V8 is slow to decode UTF-8, even when it is all ASCII.
  const source = buffer.isAscii(bytes) ? bytes.toString('latin1') : bytes.toString().replace(/^\uFEFF/, '')
  return { format: 'module', responseURL: href, source }
}

/** The ES module that stands for a file that holds `text`. */
function codeOf({ sources, main }: Context, file: string, text: string): string {
  if (file.endsWith('.json')) {
    const json = text.replace(/^\uFEFF/, '')
    const data: unknown = JSON.parse(json)
    const names = typeof data === 'object' && !Array.isArray(data) ? Object.keys(data ?? {}) : []
    return exporting(`JSON.parse(${JSON.stringify(json)})`, names)
  }
  const compiled = sources.isCompiled(file) ? sources.compile(file, text) : undefined
  if (compiled?.format !== 'commonjs') return compiled?.code ?? text
  const load = `process.getBuiltinModule('module')._load(${JSON.stringify(file)}, undefined, ${file === main})`
  const whole = Number.parseInt(process.versions.node) > 22 ? "export { value as 'module.exports' };" : ''
  return whole + exporting(load, compiled.exportNames ?? [])
}

/** A module whose default export is a value, and whose other exports are that value's own properties. */
function exporting(value: string, names: string[]): string {
  const exports = names
    .filter((name) => name !== 'default' && name !== 'module.exports')
    .map((name) => JSON.stringify(name))
    .map((name, index) => `const _${index} = own(${name}); export { _${index} as ${name} };`)
  const own = 'const own = (name) => { try { if (Object.hasOwn(value, name)) return value[name] } catch {} };'
  // Under another name, so that coverage does not take this for the file's own code.
  return `const value = ${value}; export default value; ${own}${exports.join('')}\n//# source${'URL'}=testscript:exports`
}
