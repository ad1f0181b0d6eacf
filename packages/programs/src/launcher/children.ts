import type { WorkerOptions } from 'node:worker_threads'
import { path, wrap } from './builtins.ts'

/** What the threads and Node processes that a program starts must be given. */
export interface Inheritance {
  /** The last one is a `--require` flag. */
  flags: string[]
  /** Whether Node needs them to run this script. */
  isNeededFor: (script: string, cwd: string) => boolean
  /** Variables for those that are given the flags. */
  env?: Record<string, string>
}

export const STARTERS = ['child_process', 'worker_threads'] as const

/** Takes our flags out of `process.execArgv`, where the program would see them. */
export function hideFlags(flags: string[]): void {
  for (const flag of flags) {
    const index = process.execArgv.indexOf(flag)
    if (index >= 0) process.execArgv.splice(index, 1)
  }
}

/** Has one of Node's modules for starting processes and threads pass our flags on. */
export function passOn(id: (typeof STARTERS)[number], inheritance: Inheritance): void {
  if (id === 'child_process') passToProcesses(inheritance)
  else passToThreads(inheritance)
}

function passToProcesses({ flags, isNeededFor, env = {} }: Inheritance): void {
  interface Options {
    cwd?: unknown
    env?: NodeJS.ProcessEnv
    execArgv?: string[]
  }
  const processes = process.getBuiltinModule('child_process')
  const adapt = (name: string, given: unknown[]): unknown[] => {
    const [file, ...rest] = given
    const args = Array.isArray(rest[0]) ? (rest.shift() as string[]) : undefined
    if (rest.length > 1 && (rest[0] ?? undefined) === undefined) rest.shift()
    const options = (typeof rest[0] === 'function' ? undefined : (rest.shift() as Options | undefined)) ?? {}
    const cwd = typeof options.cwd === 'string' ? options.cwd : '.'
    const words = [file, ...(args ?? [])].flatMap((each) => [String(each), ...wordsOf(String(each))])
    if (name !== 'fork' && !words.some((word) => isNeededFor(word, cwd))) return given
    const variables: NodeJS.ProcessEnv = { ...(options.env ?? process.env), ...env }
    const start = (list: string[] | undefined, more: Options = {}): unknown[] => [
      file,
      ...(list ? [list] : []),
      { ...options, env: variables, ...more },
      ...rest,
    ]
    if (name === 'fork') return start(args, { execArgv: [...flags, ...(options.execArgv ?? process.execArgv)] })
    if (args?.includes(flags.at(-1) ?? '')) return given
    if (args && isNode(String(file))) return start([...flags, ...args])
    // A shell or a wrapper starts Node, so the flag must go by way of a variable.
    if (!words.some(isNode)) return given
    variables.NODE_OPTIONS = `${JSON.stringify(flags.at(-1))} ${variables.NODE_OPTIONS ?? ''}`
    return start(args)
  }
  // `exec` calls `execFile` through the module.
  for (const name of ['spawn', 'spawnSync', 'execFile', 'execFileSync', 'execSync', 'fork'] as const) {
    const original = processes[name]
    const apply = (start: (...args: never[]) => unknown, self: unknown, given: unknown[]): unknown =>
      Reflect.apply(start, self, adapt(name, given))
    const wrapped = (...given: unknown[]): unknown => apply(original, processes, given)
    // What `util.promisify` gives for `execFile`.
    const custom = Symbol.for('nodejs.util.promisify.custom')
    const promised = Reflect.get(original, custom) as typeof original | undefined
    if (promised) Reflect.set(wrapped, custom, new Proxy(promised, { apply }))
    Reflect.set(processes, name, Object.defineProperty(wrapped, 'name', { value: name }))
  }
}

/** Roughly as a shell would split them. */
function wordsOf(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|[^\s'";|&]+/g)].map(
    ([word, double, single]) => double ?? single ?? word,
  )
}

function isNode(file: string): boolean {
  return file === process.execPath || path.parse(file).name === 'node'
}

/** A thread inherits the flags that this one really has, unless the program chooses others. */
function passToThreads({ flags, env = {} }: Inheritance): void {
  wrap(
    process.getBuiltinModule('worker_threads'),
    'Worker',
    (Worker) =>
      new Proxy(Worker, {
        construct(_, [file, options]: [unknown, WorkerOptions | undefined], target) {
          const chosen = options?.execArgv ? { ...options, execArgv: [...flags, ...options.execArgv] } : options
          // A thread looks at the process's variables as it starts up.
          const added = Object.keys(env).filter((name) => !(name in process.env))
          Object.assign(process.env, env)
          const worker = Reflect.construct(Worker, [file, chosen], target) as InstanceType<typeof Worker>
          starting++
          for (const name of added) hidden.add(name)
          return worker.once('online', () => {
            if (--starting === 0) for (const name of hidden) delete process.env[name]
          })
        },
      }),
  )
}

let starting = 0
const hidden = new Set<string>()
