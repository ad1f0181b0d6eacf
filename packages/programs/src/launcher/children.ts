import type { WorkerOptions } from 'node:worker_threads'
import { Module } from './builtins.ts'

/** What the threads and Node processes that a program starts must be given. */
export interface Inheritance {
  /** A `--require` flag. */
  flag: string
  /** Whether Node needs it to run this script. */
  isNeededFor: (script: string) => boolean
  /** Wraps the call that starts one. */
  around?: (start: () => unknown) => unknown
}

/**
 * Workers and forks inherit a program's flags, unless it chooses others, as it does in running itself again.
 * `used` names those of Node's modules to see to: loading one that the program has no use for would slow it.
 */
export function passOn(inheritance: Inheritance, used: string[] = ['child_process', 'worker_threads']): void {
  const { flag, isNeededFor, around = (start) => start() } = inheritance
  const withFlag = (args: string[]): string[] => (args.includes(flag) ? args : [flag, ...args])
  const withExecArgv = (options: unknown): unknown => {
    const execArgv = (options as WorkerOptions | undefined)?.execArgv
    return execArgv ? { ...(options as WorkerOptions), execArgv: withFlag(execArgv) } : options
  }
  if (used.includes('child_process')) {
    const processes = process.getBuiltinModule('child_process')
    for (const name of ['spawn', 'spawnSync', 'execFile', 'execFileSync', 'fork'] as const) {
      const apply = (start: (...args: never[]) => unknown, self: unknown, given: unknown[]): unknown => {
        const [file, args, ...rest] = given
        if (name === 'fork') return around(() => Reflect.apply(start, self, given.map(withExecArgv)))
        const isNode = (file === process.execPath || file === 'node') && Array.isArray(args)
        if (!isNode || !args.some((arg) => isNeededFor(String(arg)))) return Reflect.apply(start, self, given)
        return around(() => Reflect.apply(start, self, [file, withFlag(args as string[]), ...rest]))
      }
      const wrapped = (...given: unknown[]): unknown => apply(original, processes, given)
      const original = processes[name]
      // What `util.promisify` gives for `execFile`.
      const custom = Symbol.for('nodejs.util.promisify.custom')
      const promised = Reflect.get(original, custom) as typeof original | undefined
      if (promised) Reflect.set(wrapped, custom, new Proxy(promised, { apply }))
      Reflect.set(processes, name, wrapped)
    }
  }
  if (used.includes('worker_threads')) {
    const threads = process.getBuiltinModule('worker_threads')
    threads.Worker = new Proxy(threads.Worker, {
      construct: (Worker, [file, options]: unknown[], target) =>
        around(() => Reflect.construct(Worker, [file, withExecArgv(options)], target)) as object,
    })
  }
  if (used.length > 0) Module.syncBuiltinESMExports()
}
