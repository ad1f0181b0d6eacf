import { compile, saveAtExit } from './code-cache.ts'
import type * as Launcher from './index.ts'

// The text of each program's `--require` file. It loads the launcher from V8's code cache, which saves a twentieth of a
// short run, and is itself compiled every time, so it stays small.

export function boot(launcher: string, directory: string, launch: Launcher.Launch): void {
  const text = process.getBuiltinModule('fs').readFileSync(launcher, 'utf8')
  const cache = `${directory}/launcher.cache`
  const script = compile(`(function (exports, __filename) {${text}\n})`, launcher, cache)
  saveAtExit(script, cache, `${cache}.0`)
  const loaded = {} as typeof Launcher
  ;(script.runInThisContext() as (exports: object, filename: string) => void)(loaded, launcher)
  // Code that comes from the cache cannot import by itself.
  loaded.install(directory, launch, (specifier, options) => import(specifier, options))
}
