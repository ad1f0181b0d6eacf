import type { WorkerOptions } from 'node:worker_threads'
import { Module } from './builtins.ts'
import { sourceOf } from './on-demand.ts'
import { needsCompiling } from '../recipe.ts'

/**
 * Workers and forks inherit the flag that loads the launcher. This adds it where a program starts Node on a TypeScript
 * file with flags of its own choosing, as one does that runs itself again. `used` names the modules to see to.
 */
export function passPreloadOn(flag: string, used: string[] = ['child_process', 'worker_threads']): void {
  const withFlag = (args: string[]): string[] => (args.includes(flag) ? args : [flag, ...args])
  if (used.some((id) => id.endsWith('child_process'))) {
    const processes = process.getBuiltinModule('child_process')
    for (const name of ['spawn', 'spawnSync', 'execFile', 'execFileSync'] as const) {
      // A proxy keeps what `util.promisify` looks for.
      const wrapped = new Proxy(processes[name], {
        apply(start, self, [file, args, ...rest]: unknown[]) {
          const script = Array.isArray(args) ? String(args.find((arg) => !String(arg).startsWith('-'))) : ''
          const isOurs = (file === process.execPath || file === 'node') && script && needsCompiling(sourceOf(script))
          const given = [file, isOurs ? withFlag(args as string[]) : args, ...rest]
          return Reflect.apply(start, self, args === undefined && rest.length === 0 ? [file] : given) as unknown
        },
      })
      Reflect.set(processes, name, wrapped)
    }
  }
  if (used.some((id) => id.endsWith('worker_threads'))) {
    const threads = process.getBuiltinModule('worker_threads')
    threads.Worker = new Proxy(threads.Worker, {
      construct(Worker, [file, options]: [unknown, WorkerOptions | undefined], target) {
        const given = options?.execArgv ? { ...options, execArgv: withFlag(options.execArgv) } : options
        return Reflect.construct(Worker, [file, given], target) as object
      },
    })
  }
  if (used.length > 0) Module.syncBuiltinESMExports()
}
