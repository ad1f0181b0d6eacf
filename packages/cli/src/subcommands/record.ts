import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import readline from 'node:readline'
import { isWithin, replaceFile, statOf, withSlashes } from '@testscript/runtime/files'
import { describeEnding, findProgram, platform, Scope } from '@testscript/runtime/process'
import { recordDialogue } from '@testscript/runtime/terminal'
import { DIALECTS, quoteWord, scriptsFor } from '@testscript/txtar'
import { BadUsage } from '../flags.ts'
import { failureIn, tryScript } from '../try-script.ts'

const USAGE =
  'usage: vitest-testscript record [--out FILE] [--include FILE] [--bin NAME=PATH] [--dialect go|rs] [--config FILE] PROGRAM [ARGS…]'

/** What a script's programs start with. Only a real run knows it, with the `bin` and `env` options and the hooks. */
interface Place {
  cwd: string
  env: Record<string, string>
  root: string
  workDir: string
  /** The dialects read `'\t'` differently. */
  escape: string
}

/** Runs as the only program of a script. It reports where it finds itself, and keeps that place alive until we hang up. */
const SCOUT = `const [address, root, workDir, escape] = [require('./address.json'), ...process.argv.slice(2)]
const place = { cwd: process.cwd(), env: process.env, root, workDir, escape }
require('node:net').connect(address).on('error', () => {}).resume().write(JSON.stringify(place) + '\\n')
`

interface Request {
  out: string | undefined
  /** Scripts that run first, to give the program the files and stubs that it needs. */
  includes: string[]
  flags: string[]
  program: string
  args: string[]
}

function readRequest(argv: string[]): Request {
  const rest = [...argv]
  const flags: string[] = []
  const includes: string[] = []
  let out: string | undefined
  // Whatever follows the program is the program's.
  for (let word; (word = rest[0])?.startsWith('-') && rest.shift() !== '--';) {
    const [, name, inline] = /^--(out|include|bin|dialect|config)(?:=(.*))?$/s.exec(word) ?? []
    const value = inline ?? rest.shift()
    if (!name || !value) throw new BadUsage(USAGE)
    if (name === 'out') out = value
    else if (name === 'include') includes.push(value)
    else flags.push(`--${name}=${value}`)
  }
  const [program, ...args] = rest
  if (program === undefined) throw new BadUsage(USAGE)
  if (out !== undefined && statOf(out)) throw new BadUsage(`${out} already exists`)
  if (out !== undefined && !statOf(path.dirname(out))?.isDirectory())
    throw new BadUsage(`${path.dirname(out)} is not a folder`)
  for (const file of includes) if (!statOf(file)?.isFile()) throw new BadUsage(`${file} is not a file`)
  return { out, includes, flags, program, args }
}

const absoluteWord = (file: string): string => quoteWord(withSlashes(path.resolve(file)), DIALECTS.go)

async function inFreshPlace<T>(
  scope: Scope,
  { includes, flags }: Request,
  work: (place: Place) => Promise<T>,
): Promise<T> {
  const address = platform.socketAddress(scope.directory, 'record')
  fs.writeFileSync(path.join(scope.directory, 'address.json'), JSON.stringify(address))
  fs.writeFileSync(path.join(scope.directory, 'scout.cjs'), SCOUT)
  const server = net.createServer().listen(address)
  await once(server, 'listening')
  const setUp = includes.map((file) => `include ${absoluteWord(file)}\n`).join('')
  const line = `exec ${absoluteWord(process.execPath)} $SCRIPT_DIR/scout.cjs $PROJECT_ROOT $WORK '\\t'\n`
  const run = tryScript(scope, setUp + line, [...flags, '--no-timeout'])
  const [socket] = (await Promise.race([once(server, 'connection'), run.then(() => [])])) as net.Socket[]
  server.close()
  if (!socket) throw new Error(`no script could be run here:\n${failureIn((await run) ?? '', 'record')}`)
  try {
    const [report] = (await once(readline.createInterface(socket), 'line')) as [string]
    return await work(JSON.parse(report) as Place)
  } finally {
    socket.destroy()
    await run
  }
}

/** Whether this word is a path to the program's own file, which the fresh directory does not hold. */
function isOwnFile(words: string[], index: number): boolean {
  const [program = '', word = ''] = [words[0], words[index]]
  if (index === 0) return path.basename(word) !== word
  const isInterpreter = /^(node|tsx|bun|deno|(ba|da|z)?sh|python[\d.]*|ruby|perl)$/.test(path.basename(program))
  return (
    isInterpreter &&
    index === words.findIndex((each, at) => at > 0 && !each.startsWith('-')) &&
    statOf(word)?.isFile() === true
  )
}

async function recordIn(
  { cwd, env, root, workDir, escape }: Place,
  words: string[],
  includes: string[],
): Promise<string[]> {
  const dialect = DIALECTS[escape === '\t' ? 'rs' : 'go']
  const [program = '', ...args] = words.map((word, index) => (isOwnFile(words, index) ? path.resolve(word) : word))
  const file = findProgram(program, env.PATH, cwd)
  if (file === undefined) throw new Error(`${words[0]} is not in the bin option, on PATH, or an executable file`)
  const fromRoot = (each: string): string =>
    `$PROJECT_ROOT/${quoteWord(withSlashes(path.relative(root, each)), dialect)}`
  const written = words.map((word, index) =>
    isOwnFile(words, index) && isWithin(root, path.resolve(word))
      ? fromRoot(word)
      : quoteWord([program, ...args][index] ?? word, dialect),
  )
  const display = process.stdout.isTTY ? process.stdout : process.stderr
  const directory = path.dirname(workDir)
  const recording = await recordDialogue({ file, args, cwd, env }, directory, process.stdin, display)
  if (recording.ending.startError) throw new Error(`${words[0]} ${describeEnding(recording.ending)}`)
  // A script of this would pass, but only by expecting the failure.
  if (recording.ending.code !== 0 && !recording.steps.some((step) => 'key' in step)) {
    throw new Error(
      `${words[0]} ${describeEnding(recording.ending)} before you pressed a key, so nothing was written.\n` +
        'It starts in an empty directory. If it needs files or stubs, put them in a script, and name that with --include.',
    )
  }
  const setUp = includes.map((each) => `include ${fromRoot(each)}\n`).join('')
  return scriptsFor(recording, written, workDir, dialect).map((script) => setUp + script)
}

function save(script: string, out: string | undefined, program: string): string {
  if (out === undefined && !process.stdout.isTTY) {
    process.stdout.write(script)
    return 'the script'
  }
  const stem = out?.replace(/\.txtar$/, '') ?? path.parse(program).name
  let file = out ?? `${stem}.txtar`
  for (let count = 2; statOf(file); count++) file = `${stem}-${count}.txtar`
  replaceFile(file, script)
  return file
}

export async function record(argv: string[]): Promise<number> {
  const request = readRequest(argv)
  const { out, includes, flags, program, args } = request
  if (!process.stdin.isTTY || !(process.stdout.isTTY || process.stderr.isTTY))
    throw new BadUsage('record needs a terminal, since you answer the program yourself')
  const scope = new Scope({ timeout: 0 })
  try {
    const words = [program, ...args]
    const scripts = await inFreshPlace(scope, request, (place) => recordIn(place, words, includes))
    const name = words.findLast((_, index) => isOwnFile(words, index)) ?? program
    console.error('\nReplaying the dialogue to check it.')
    let report: string | undefined
    for (const [index, script] of scripts.entries()) {
      const failure = await tryScript(scope, script, flags)
      report ??= failure
      if (failure !== undefined) continue
      const note = index > 0 ? ' The screen differs from run to run, so it checks only what stays the same.' : ''
      console.error(`Wrote ${save(script, out, name)}, which passes.${note}`)
      return 0
    }
    const file = save(scripts[0] ?? '', out, name)
    console.error(`${failureIn(report ?? '', file)}\nWrote ${file}, but it does not pass yet.`)
    return 1
  } finally {
    await scope.close()
  }
}
