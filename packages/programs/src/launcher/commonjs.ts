import { isPathLike } from '../plan.ts'
import { type Compilable, fs, Module, path, wrap } from './builtins.ts'
import type { Context } from './context.ts'

/** Lets `require` load the program's sources. */
export function hookRequire({ sources, resolutions, codeCache }: Context): void {
  wrap(Module, '_resolveFilename', (resolveFilename) => (request, parent, ...rest) => {
    const importer = parent?.filename
    const next = (target: string): string => resolveFilename.call(Module, target, parent, ...rest)
    if (!importer || typeof request !== 'string') return next(request)
    // With `paths`, the caller has chosen where to look. A loader of config files may so look for the package under test.
    if (rest[1] && Reflect.get(rest[1], 'paths')) {
      try {
        return next(request)
      } catch (error) {
        if (isPathLike(request)) throw error
      }
    }
    const resolve = (): string =>
      sources.resolve(
        [request, importer, 'require'],
        (redirect) => next(redirect?.file ?? request),
        (file) => file,
      )
    // Where a package is found depends on `NODE_PATH` and `module.paths` too, so only a path is remembered.
    if (!resolutions || !isPathLike(request)) return resolve()
    return resolutions.remember(`${importer}\0${request}`, resolve, (file) => [importer, file])
  })

  const loadJavaScript = Module._extensions['.js']
  const loadSource = (module: Compilable, file: string): void => {
    const compiled = sources.isCompiled(file) ? sources.compile(file, fs.readFileSync(file, 'utf8')) : undefined
    if (compiled) module._compile(compiled.code, file, compiled.format)
    else loadJavaScript?.(module, file)
  }
  Module._extensions['.js'] = loadSource
  for (const extension of ['.ts', '.cts', '.mts', '.tsx', '.jsx']) {
    // They are not enumerable, or Node would try these extensions in every dependency, and tools would take them for another loader's.
    Object.defineProperty(Module._extensions, extension, { configurable: true, writable: true, value: loadSource })
  }

  if (!codeCache) return
  const { wrap: wrapSource, wrapper } = Module as unknown as { wrap: unknown; wrapper: string[] }
  const [opening] = wrapper
  wrap(
    Module.prototype,
    '_compile',
    (compile) =>
      function (this: Compilable, code, file, format) {
        const isPlain = (format ?? 'commonjs') === 'commonjs' && typeof file === 'string' && path.isAbsolute(file)
        const isPatched = Reflect.get(Module, 'wrap') !== wrapSource || Reflect.get(Module, 'wrapper')[0] !== opening
        if (isPlain && !isPatched && codeCache.runCommonJs(this, file, code)) return undefined
        return compile.call(this, code, file, format)
      },
  )
}
