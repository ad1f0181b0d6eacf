import { ScriptError } from '../errors.ts'
import { didYouMean } from '../report/suggest.ts'

type Method = 'stub' | 'called' | 'route' | 'requested' | 'fetch' | 'clock'

const OPTIONS: Record<Method, string[]> = {
  stub: ['pattern', 'exit', 'stdout', 'stderr', 'stdin', 'delay', 'once'],
  called: ['pattern', 'dir', 'count'],
  route: ['status', 'headers', 'body', 'delay', 'once', 'drop', 'server'],
  requested: ['headers', 'body', 'server', 'count'],
  fetch: ['method', 'headers', 'body', 'status'],
  clock: ['frozen'],
}

/** Vitest does not check types, and an option that was dropped in silence would make a check weaker than it looks. */
export function checkOptions(method: Method, options: unknown): void {
  const known = OPTIONS[method]
  const usage = `script.${method} takes an object with the options ${known.join(', ')}`
  if (Object.prototype.toString.call(options) !== '[object Object]') throw new ScriptError('broken', usage)
  const unknown = Object.keys(options as object).find((name) => !known.includes(name))
  if (unknown !== undefined) throw new ScriptError('broken', `${usage}, not ${unknown}${didYouMean(unknown, known)}`)
}

/** A pattern alone is short for the option of that name. */
export function withPattern<Options extends object>(given: Options | RegExp | string): Options {
  return typeof given === 'string' || given instanceof RegExp ? ({ pattern: given } as Options) : given
}
