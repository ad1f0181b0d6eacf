import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'

/** Leaves out whatever would tell a runner that it is in CI, or change how Node starts. */
function environment(more) {
  const kept = Object.entries(process.env).filter(([name]) => /^(PATH|HOME|TMPDIR|LANG|LC_\w+|USER)$/.test(name))
  return { ...Object.fromEntries(kept), NO_COLOR: '1', ...more }
}

export function start([program, ...args], { env, ...options } = {}) {
  const defaults = { extendEnv: false, all: true, reject: false, stdin: 'ignore', maxBuffer: 1e9, timeout: 1_800_000 }
  return execa(program, args, { ...defaults, env: environment(env), ...options })
}

/** Runs a command to its end. `observe` is given its process id, and gives a function that returns more fields. */
export async function timed(command, { observe, ...options } = {}) {
  const began = performance.now()
  const child = start(command, options)
  const observed = observe?.(child.pid)
  const { all, exitCode, shortMessage } = await child
  return { seconds: (performance.now() - began) / 1000, output: all || shortMessage || '', exitCode, ...observed?.() }
}

/** As `timed`, but any other exit status than `status` is an error. */
export async function succeed(command, { status = 0, ...options } = {}) {
  const result = await timed(command, options)
  if (result.exitCode === status) return result
  throw new Error(`${command.join(' ')} ended with status ${result.exitCode}:\n${result.output.slice(-2000)}`)
}

export function which(program) {
  const places = program.includes('/') ? [''] : process.env.PATH.split(path.delimiter)
  return places.map((place) => path.resolve(place, program)).find((file) => fs.existsSync(file))
}

export const pathWith = (directory) => ({ PATH: `${directory}${path.delimiter}${process.env.PATH}` })

export const shellQuote = (text) => `'${text.replaceAll("'", `'\\''`)}'`
