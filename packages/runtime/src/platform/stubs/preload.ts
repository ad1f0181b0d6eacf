import processes from 'node:child_process'
import { delimiter } from 'node:path'
import { STUBS_VARIABLE } from './variable.ts'

// Runs in each Node program of a script that has stubs, by `node --require`. npm, tinyexec and execa's `preferLocal`
// put folders ahead of the `PATH` that they were given, among them Node's own, where the real npm lies. This puts the
// stubs first again, for whatever the program starts.

type Environment = Record<string, string | undefined>

function install(directory: string): void {
  // Windows, whose delimiter this is, knows a variable by any case, and hands on the parent's PATH if there is none.
  const isWindows = delimiter === ';'
  const isPath = (name: string): boolean => (isWindows ? name.toUpperCase() : name) === 'PATH'
  const stubsFirst = (value = isWindows ? (process.env.PATH ?? '') : '/usr/bin:/bin'): string =>
    value.split(delimiter, 1)[0] === directory ? value : directory + delimiter + value

  function mend(given: Environment): Environment {
    const env: Environment = {}
    // Node passes on inherited properties too.
    for (const name in given) env[name] = given[name]
    const names = Object.keys(env).filter(isPath)
    for (const name of names.length > 0 ? names : ['PATH']) env[name] = stubsFirst(env[name])
    return env
  }

  // Every asynchronous way to start a process ends here.
  const prototype = processes.ChildProcess.prototype as unknown as { spawn: (options: object) => unknown }
  const { spawn } = prototype
  prototype.spawn = function (options: { envPairs?: string[] }) {
    const entries = (options.envPairs ?? []).map((pair) => /^(.[^=]*)=(.*)$/s.exec(pair)?.slice(1) ?? [pair])
    const env = mend(Object.fromEntries(entries) as Environment)
    options.envPairs = Object.entries(env).map(([name, value]) => `${name}=${value}`)
    return spawn.call(this, options)
  }

  for (const name of ['spawnSync', 'execSync', 'execFileSync'] as const) {
    const apply = (start: (...args: never[]) => unknown, self: unknown, given: unknown[]): unknown => {
      const at = name === 'execSync' || (given[1] instanceof Object && !Array.isArray(given[1])) ? 1 : 2
      const options = given[at] as { env?: Environment } | undefined
      given[at] = { ...options, env: mend(options?.env ?? process.env) }
      return Reflect.apply(start, self, given)
    }
    Reflect.set(processes, name, new Proxy(processes[name], { apply }))
  }
}

const directory = process.env[STUBS_VARIABLE]
if (directory) install(directory)
