import { Pack } from '../pack.ts'
import { isDependency, isJavaScript, needsCompiling, type Plan, PLAN_FILE } from '../plan.ts'
import { disk, Module, path, wrap } from './builtins.ts'
import { hideFlags, passOn, STARTERS } from './children.ts'
import { CodeCache } from './code-cache.ts'
import { hookRequire } from './commonjs.ts'
import type { Context } from './context.ts'
import { startCounting } from './counting.ts'
import { hookImport } from './esm.ts'
import { type Internals, takeInternals } from './internals.ts'
import { Resolutions } from './resolutions.ts'
import { realSourceOf, sourceOf, Sources } from './sources.ts'
import { adviseOnBundler, mapStacksLazily } from './stacks.ts'

// Runs in the program under test, and in its threads and forks, by `node --require`. Every millisecond here is paid by
// every run of the program.

let isInstalled = false

export function install(directory: string): void {
  if (isInstalled) return
  isInstalled = true
  const planFile = directory + path.sep + PLAN_FILE
  const pack = new Pack<Plan>(disk.readFileSync(planFile))
  const { recipe, flags, coverage } = pack.index
  const internals = takeInternals()
  if (!internals && !Module.registerHooks) return restartWith(flags)
  if (process.execArgv[0]?.startsWith('--v8-pool-size=')) process.execArgv.shift()
  hideFlags(flags)

  // Node's flags may change what an import resolves to, and V8's flags may make cached code invalid.
  const nodeFlags = [...process.execArgv, process.env.NODE_OPTIONS].join(' ')
  const isDebugged = /--inspect/.test(nodeFlags) || 'VSCODE_INSPECTOR_OPTIONS' in process.env
  const sources = new Sources(pack, isDebugged)
  const context: Context = { sources, internals, resolutions: undefined, codeCache: undefined, main: undefined }
  if (internals && recipe.bundle !== false) {
    const nameFor = (...parts: string[]): number => internals.crc32(parts.join(), 0)
    context.resolutions = new Resolutions(`${directory}${path.sep}resolutions-${nameFor(nodeFlags)}`, planFile)
    // V8's coverage of cached code is incomplete. Files that a script makes are not cached, since they will be gone.
    const isWanted = (file: string): boolean => isDependency(file) || (!coverage && file in pack.index.modules)
    // A path among the flags may be new in every script, and does not matter to V8.
    const v8Flags = nodeFlags.replaceAll(/\S*[\\/]\S*/g, '')
    const file = `${recipe.cache}${path.sep}code-${nameFor(recipe.entry, process.version, v8Flags, String(!coverage))}`
    if (!isDebugged && !process.sourceMapsEnabled) context.codeCache = new CodeCache(file, internals, isWanted)
  }

  mapStacksLazily(sources)
  if (!recipe.bundle) adviseOnBundler()
  hookRequire(context)
  hookImport(context)
  hookChildren(flags, internals)
  wrap(Module, 'runMain', (runMain) => (given = process.argv[1] ?? '') => {
    context.main = realSourceOf(given)
    Object.defineProperty(process, Symbol.for('testscript.main'), { value: context.main, configurable: true })
    runMain(disk.existsSync(given) ? given : (context.main ?? given))
  })
}

function hookChildren(flags: string[], internals: Internals | undefined): void {
  const isNeededFor = (script: string, cwd: string): boolean =>
    (needsCompiling(script) || isJavaScript(script)) && needsCompiling(sourceOf(path.resolve(cwd, script)) ?? '')
  const env = startCounting()
  const isCounted = Object.keys(env).length > 0
  const inheritance = {
    flags,
    env,
    isNeededFor: (script: string, cwd: string) => isNeededFor(script, cwd) || (isCounted && isJavaScript(script)),
  }
  const waiting = new Set<string>(STARTERS)
  const onLoad = (id: string): boolean => {
    if (!waiting.delete(id)) return false
    passOn(id as (typeof STARTERS)[number], inheritance)
    return true
  }
  // Loading a module that the program has no use for would slow it.
  if (internals) return internals.onBuiltin(onLoad)
  STARTERS.forEach(onLoad)
  Module.syncBuiltinESMExports()
}

/** A shell can pass on only `NODE_OPTIONS`, where Node 20 does not allow the flag that the launcher needs. */
function restartWith(flags: string[]): void {
  const args = [...flags, ...process.execArgv, ...process.argv.slice(1)]
  const { status, signal } = process
    .getBuiltinModule('child_process')
    .spawnSync(process.execPath, args, { stdio: 'inherit' })
  if (signal) process.kill(process.pid, signal)
  process.exit(status)
}
