import os from 'node:os'
import { ScriptError } from '@testscript/runtime/errors'
import { type BackgroundJob, wrongEnding } from '@testscript/runtime/script'
import { prepareTerminal } from '@testscript/runtime/terminal'
import { didYouMean, quote } from '@testscript/runtime/text'
import type { TxtarScript } from '../script.ts'
import { type Builtins, usageError } from './builtin.ts'

export function readExec(words: string[]): {
  program: string
  args: string[]
  background: boolean
  name: string | undefined
} {
  const marker = /^&(?:(\w+)&)?$/.exec(words.at(-1) ?? '')
  const [program, ...args] = marker ? words.slice(0, -1) : words
  if (program === undefined) throw usageError('usage: exec program [arg…] [& or &name&]')
  return { program, args, background: marker !== null, name: marker?.[1] }
}

async function exec(script: TxtarScript, words: string[]): Promise<void> {
  const { program, args, background, name } = readExec(words)
  const { negated } = script
  try {
    if (background) return await script.spawn(program, args, { name, negated })
    const ending = await script.runProgram(program, args)
    if (ending.startError || (ending.code !== 0 && !negated)) throw script.failureOf(program, ending)
    if (ending.code === 0 && negated) script.fail(`${program} succeeded, but was expected to fail`)
  } catch (error) {
    if (!negated || !(error instanceof ScriptError) || error.kind !== 'unstarted') throw error
    script.run.warnOfUnstarted(error)
  }
}

/** Waits for jobs in starting order, and fails at the first that did not end as its `!` says. */
export async function waitFor(script: TxtarScript, entries: BackgroundJob[]): Promise<void> {
  const { background } = script
  script.clearResult()
  for (const entry of entries) entry.closeInput?.()
  for (const entry of entries) {
    const ending = await script.run.scope.race(entry.job.done)
    background.remove([entry])
    background.log(entry)
    script.ending = ending
    const complaint = wrongEnding(entry, ending)
    if (complaint) script.fail(complaint)
  }
  const join = (stream: 'stdout' | 'stderr'): Buffer => Buffer.concat(entries.map(({ job }) => job[stream].bytes()))
  script.setOutput(join('stdout'), join('stderr'), () => Buffer.concat(entries.map(({ job }) => job.output())))
}

function readKill(args: string[]): { signal: NodeJS.Signals; name: string | undefined } {
  const flag = args[0]?.startsWith('-') ? args[0] : undefined
  const [name, extra] = args.slice(flag ? 1 : 0)
  if (extra !== undefined) throw usageError('usage: kill [-SIGNAL] [name]')
  const signal = `SIG${flag?.replace(/^-(SIG)?/, '') ?? 'KILL'}`
  if (!Object.hasOwn(os.constants.signals, signal)) {
    const flags = Object.keys(os.constants.signals).map((each) => each.replace('SIG', '-'))
    throw usageError(`unknown signal ${flag}${didYouMean(flag ?? '', flags)}`)
  }
  return { signal: signal as NodeJS.Signals, name }
}

function readStatus([status = '']: string[]): number {
  if (!/^\d{1,3}$/.test(status) || Number(status) > 255) throw usageError(`a status is 0 to 255, not ${quote(status)}`)
  return Number(status)
}

function readTtyin(args: string[]): { asStdin: boolean; source: string } {
  const asStdin = args[0] === '-stdin'
  if (args.length !== (asStdin ? 2 : 1)) throw usageError('usage: ttyin [-stdin] source')
  return { asStdin, source: args.at(-1) ?? '' }
}

export const processCommands: Builtins = {
  exec: {
    usage: 'program [arg…] [& | &name&]',
    summary:
      'Runs a program, without a shell. The program must succeed, or fail if the line has `!`. If the last word is ' +
      '`&` or `&name&`, the program runs in the background, and `wait` checks how it ended.',
    example: 'exec echo hello\nstdout hello\n! exec false',
    arity: [1, Infinity],
    sources: ['stdout', 'stderr', 'output'],
    negatable: true,
    startsProgram: true,
    validate: readExec,
    run: exec,
  },
  exitcode: {
    usage: 'N',
    summary:
      "Checks the exit status of the last program. If a signal killed it, the status is 128 plus the signal's " +
      'number.',
    example: "! exec sh -c 'exit 3'\nexitcode 3",
    arity: [1, 1],
    negatable: true,
    validate: readStatus,
    run(script, args) {
      const wanted = readStatus(args)
      const { exitCode, negated } = script
      if (exitCode === undefined) throw usageError('there is no status to check: no program has run to its end')
      if (negated && exitCode === wanted) script.fail(`the exit status was ${exitCode}, which was not expected`)
      if (!negated && exitCode !== wanted) script.fail(`the exit status was ${exitCode}, expected ${wanted}`)
    },
  },
  kill: {
    usage: '[-SIGNAL] [name]',
    summary:
      'Sends a signal to one background job, or to all of them. The default signal is `KILL`. Use `wait` afterwards ' +
      'to check how the job ended.',
    example: '! exec sleep 60 &napper&\nkill -TERM napper\nwait napper',
    arity: [0, 2],
    validate: readKill,
    run(script, args) {
      const { signal, name } = readKill(args)
      for (const entry of name === undefined ? script.background.list : [script.background.find(name)]) {
        if (!entry.job.signal(signal)) throw new ScriptError('failed', `${entry.words[0]} has already finished`)
        entry.signalled = true
      }
    },
  },
  stdin: {
    usage: 'source',
    summary: 'Reads the source now, as standard input for the next program.',
    example: "stdin names\nexec sort\nstdout '\\AAda'\n-- names --\nGrace\nAda",
    arity: [1, 1],
    run(script, [source = '']) {
      if (script.pendingTerminal?.asStdin) throw usageError('stdin cannot follow ttyin -stdin')
      script.pendingInput = script.readBytes(source)
    },
  },
  ttyin: {
    usage: '[-stdin] source',
    summary:
      'Gives the next program a terminal, and types the source and then Ctrl-D into it without waiting. With ' +
      '`-stdin`, the terminal is its standard input too. To answer prompts one at a time, use `term`. Both need the ' +
      'optional package `@lydell/node-pty`.',
    example:
      "ttyin -stdin password\nexec sh -c 'test -t 0 && read word && echo $word'\nstdout swordfish\n-- password --\nswordfish",
    arity: [1, 2],
    sources: ['ttyout'],
    validate: readTtyin,
    async run(script, args) {
      const { asStdin, source } = readTtyin(args)
      if (asStdin && script.pendingInput?.length) throw usageError('ttyin -stdin cannot follow stdin')
      const text = script.readBytes(source)
      if (text.length === 0) throw usageError(`${source} is empty, so there is nothing to type`)
      script.pendingTerminal = { asStdin, open: await prepareTerminal(text) }
    },
  },
  wait: {
    usage: '[name]',
    summary:
      'Waits for one background job, or for all of them. Each must succeed, or fail if it was started under `!`. ' +
      'Their output becomes `stdout` and `stderr`. You can name a job by its `&name&` or by its program.',
    example: "exec echo one &\nexec echo two &\nwait\nstdout 'one\\ntwo'",
    arity: [0, 1],
    pacesItself: true,
    run: (script, [name]) =>
      waitFor(script, name === undefined ? script.background.list : [script.background.find(name)]),
  },
}
