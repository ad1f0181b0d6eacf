import type { Recipe } from '../recipe.ts'
import { needsCompiling, PRELOAD_FILE, THREADS_FLAG } from '../recipe.ts'
import { Bundle } from './bundle.ts'
import { fs, Module } from './builtins.ts'
import { passOn } from './children.ts'
import { compileOnDemand, sourceOf } from './on-demand.ts'

// Runs in the program under test, by `node --require`, so that its arguments name its real entry. Workers and forks
// inherit the flag. Every millisecond here is paid by every run of the program. The usual run calls nothing in `path` or
// `url`: a few long paths are enough to set V8's optimiser to work on them, which costs a twentieth of a short run.

export interface Launch extends Recipe {
  /** The modules that the program may start or import by path. */
  roots: string[]
  /** Node will load more than the bundle. */
  loadsMore: boolean
  /** The entry is in a package of ES modules. */
  isModule: boolean
  /** Those of Node's modules for starting processes and threads that the program imports. */
  starts: string[]
}

export type Import = (specifier: string, options?: ImportCallOptions) => Promise<unknown>

export function install(directory: string, launch: Launch, load: Import): void {
  // A program may hand its flags to a `Worker`, which refuses this one.
  if (process.execArgv[0]?.startsWith(THREADS_FLAG)) process.execArgv.shift()
  const { runMain } = Module
  Module.runMain = (given = process.argv[1] ?? '') => {
    Module.runMain = runMain
    const main = launch.roots.includes(given) ? given : sourceOf(given)
    const isBundled = launch.bundle && launch.roots.includes(main)
    if (!needsCompiling(main) && !launch.roots.includes(main)) return runMain(given)
    const isNeededFor = (script: string): boolean => needsCompiling(sourceOf(script))
    passOn(
      { flag: `--require=${directory}/${PRELOAD_FILE}`, isNeededFor },
      isBundled && !launch.loadsMore ? launch.starts : undefined,
    )
    // Node 22 and later. Unlike the variable that does the same, this does not reach the program's children.
    const { enableCompileCache } = Module as { enableCompileCache?: (directory: string) => unknown }
    if (launch.loadsMore && !launch.coverage) enableCompileCache?.(`${directory}/../../compiled`)
    if (isBundled) return new Bundle(directory, launch, main, load).run()
    compileOnDemand(launch, main)
    runMain(fs.existsSync(main) ? main : given)
  }
}
