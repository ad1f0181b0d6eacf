import { interceptWarnings } from '../warnings.ts'
import { Module, wrap } from './builtins.ts'

// Every use of Node's internals goes through this file. Its public hooks would be better, but Node 20 has none that run
// in the program's thread. In Node 22 and early 24 they break `module.register`, and take `require.cache` from CommonJS.
// See https://github.com/nodejs/node/issues/57327. And no public hook can give V8 the code cache of an ES module.

export interface Resolved {
  url: string
  format?: string | null
}

export interface Request {
  parentURL?: string
  importAttributes?: { type?: string }
  conditions?: Iterable<string>
}

export interface ModuleWrap {
  createCachedData: () => Buffer
  [key: symbol]: unknown
}

type Load = (url: string, context: Request & Pick<Resolved, 'format'>) => unknown

export interface Internals {
  loader: {
    import: (specifier: string, parent: string, ...rest: unknown[]) => Promise<unknown>
    resolveSync: (parent: string, request: { specifier: string; attributes?: object }, ...rest: unknown[]) => Resolved
    load: Load
  }
  resolve: { defaultResolve: (specifier: string, context: Request) => Resolved }
  load: { defaultLoad: Load; defaultLoadSync: Load }
  utils: {
    compileSourceTextModule: (
      url: string,
      source: string,
      loader: unknown,
      context?: { isMain?: boolean },
    ) => ModuleWrap
    registerModule: (module: ModuleWrap, callbacks: object) => void
  }
  /** Only in the thread that runs the hooks of `module.register`. */
  hooks: { addCustomLoader: (url: string, exports: object, data?: unknown) => unknown } | undefined
  ModuleWrap: new (url: string, context: undefined, source: string, line: 0, column: 0, cache: Buffer) => ModuleWrap
  makeRequireFunction: (module: NodeJS.Module) => NodeJS.Require
  crc32: (data: string | Buffer, start: 0) => number
  symbols: Record<'hostOptions' | 'defaultModule' | 'defaultScript' | 'isExecuting', symbol>
  /** Calls back as the program loads one of Node's modules. The listener says whether it has patched that module. */
  onBuiltin: (listener: (id: string) => boolean) => void
}

interface BuiltinModule {
  id: string
  syncExports: () => void
  compileForPublicLoader: (this: BuiltinModule) => unknown
  constructor: Record<string, (id: string) => unknown> & { prototype: BuiltinModule }
}

/** Takes what the launcher needs, and then hides the internals from the program. Nothing without `--expose-internals`. */
export function takeInternals(): Internals | undefined {
  if (!Module.isBuiltin('internal/modules/helpers')) return undefined
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the caller says what an untyped module holds
  const internal = <T>(id: string): T => process.getBuiltinModule(`internal/${id}`) as T
  const binding = interceptWarnings(() =>
    internal<{ internalBinding: <T>(name: string) => T }>('test/binding'),
  ).internalBinding

  type Helpers = Pick<Internals, 'makeRequireFunction'> & { loadBuiltinModule: (id: string) => BuiltinModule }
  type Symbols = Record<'source_text_module_default_hdo' | 'vm_dynamic_import_default_internal', symbol>
  const { makeRequireFunction, loadBuiltinModule } = internal<Helpers>('modules/helpers')
  const symbols = binding<Symbols>('symbols')
  const builtins = loadBuiltinModule('fs').constructor
  const loaders = internal<{ getOrInitializeCascadedLoader: () => Internals['loader'] }>('modules/esm/loader')
  const internals: Internals = {
    // Making the loader starts the user's `--loader`, which must not happen in that loader's own thread.
    get loader() {
      return loaders.getOrInitializeCascadedLoader()
    },
    resolve: internal('modules/esm/resolve'),
    load: internal('modules/esm/load'),
    utils: internal('modules/esm/utils'),
    hooks: (Reflect.get(process, 'moduleLoadList') as string[]).includes('NativeModule internal/modules/esm/hooks')
      ? Object.values(internal<Record<string, { prototype?: Internals['hooks'] }>>('modules/esm/hooks'))
          .map(({ prototype }) => prototype)
          .find((each) => each?.addCustomLoader)
      : undefined,
    ModuleWrap: binding<Internals>('module_wrap').ModuleWrap,
    makeRequireFunction,
    crc32: binding<Internals>('zlib').crc32,
    symbols: {
      hostOptions: binding<{ privateSymbols: { host_defined_option_symbol: symbol } }>('util').privateSymbols
        .host_defined_option_symbol,
      defaultModule: symbols.source_text_module_default_hdo,
      defaultScript: symbols.vm_dynamic_import_default_internal,
      isExecuting: internal<{ kIsExecuting: symbol }>('modules/cjs/loader').kIsExecuting,
    },
    onBuiltin(listener) {
      wrap(
        builtins.prototype,
        'compileForPublicLoader',
        (compile) =>
          function () {
            const exports = compile.call(this)
            if (listener(this.id)) this.syncExports()
            return exports
          },
      )
    },
  }

  const isInternal = (id: string): boolean => id.startsWith('internal/')
  for (const name of ['canBeRequiredByUsers', 'canBeRequiredWithoutScheme'])
    wrap(builtins, name, (isAllowed) => (id) => isAllowed(id) && !isInternal(id))
  Object.assign(Module, { builtinModules: Object.freeze(Module.builtinModules.filter((id) => !isInternal(id))) })
  return internals
}

/**
 * Where an import can be answered from beneath the program's own hooks. Older loaders look their default steps up at
 * first use, so those can be replaced. Newer ones hold on to them, but have one method that every import passes through.
 */
export function resolveSeamOf({ loader }: Internals): 'defaults' | 'method' | undefined {
  if (String(loader.constructor).includes('defaultResolve ??=')) return 'defaults'
  return String(loader.resolveSync).startsWith('resolveSync(parentURL, request') ? 'method' : undefined
}
