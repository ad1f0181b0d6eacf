import { setTimeout as sleep } from 'node:timers/promises'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { describeEnding } from '@testscript/runtime/process'
import type { BackgroundJob } from '@testscript/runtime/script'
import { quote } from '@testscript/runtime/text'
import { settlesWithin } from '@testscript/runtime/time'
import { checkUrl } from '@testscript/runtime/world'
import type { DialectRules } from '../dialects/rules.ts'
import type { Pattern } from '../pattern.ts'
import type { TxtarScript } from '../script.ts'
import { type Builtins, usageError } from './builtin.ts'

/** One look at what is awaited. It gives `true`, or the reason why not yet. */
type Probe = (script: TxtarScript) => Promise<true | string> | true | string

const USAGE = 'output job pattern | file path | port N | url URL'

async function readProbe(args: string[], { dialect }: { dialect: DialectRules }): Promise<Probe> {
  const [kind, subject = '', written = ''] = args
  if (args.length !== (kind === 'output' ? 3 : 2)) throw usageError(`usage: waitfor ${USAGE}`)
  if (kind === 'file') return (script) => statOf(script.resolve(subject)) !== undefined || 'it does not exist'
  if (kind === 'port') {
    const port = /^\d{1,5}$/.test(subject) ? Number(subject) : 0
    if (port < 1 || port > 65535) throw usageError(`a port is 1 to 65535, not ${quote(subject)}`)
    return async ({ signal }) => (await import('../network.ts')).probePort(port, signal)
  }
  if (kind === 'url') {
    checkUrl(subject)
    return async ({ signal }) => (await import('../network.ts')).probeUrl(new URL(subject), signal)
  }
  if (kind !== 'output') throw usageError(`usage: waitfor ${USAGE}`)
  return outputProbe(subject, await dialect.compile(written))
}

/** For each stream of a job, where the last match of `waitfor output` ended. */
const consumed = new WeakMap<object, number>()

const ONLY_EARLIER = 'only output from before the last "waitfor output" matches, and each looks past the last match'

function outputProbe(name: string, pattern: Pattern): Probe {
  let searched = -1
  let reason = 'no match'
  return (script) => {
    const { job, isOnTerminal } = script.background.find(name)
    if (isOnTerminal) throw usageError(`${name} writes to a terminal; wait for its output with "see"`)
    const { stdout, stderr } = job
    const size = stdout.length + stderr.length
    if (size === searched) return reason
    searched = size
    for (const stream of [stdout, stderr]) {
      const start = consumed.get(stream) ?? 0
      const end = script.compute(size, () => pattern.endOfMatch(stream.bytes(), start))
      if (end !== undefined) {
        consumed.set(stream, end)
        script.setOutput(stdout.bytes(), stderr.bytes(), () => job.output())
        return true
      }
      if (start > 0 && script.compute(size, () => pattern.test(stream.bytes()))) reason = ONLY_EARLIER
    }
    return reason
  }
}

/** A job whose end means that what is awaited will never come. */
function deadJob(
  script: TxtarScript,
  [kind, subject = '']: string[],
  finished: Set<BackgroundJob>,
): BackgroundJob | undefined {
  const all = script.background.list.filter(({ signalled }) => !signalled)
  const jobs = kind === 'output' ? [script.background.find(subject)] : all
  // An earlier job under `!` may well have been meant to fail by now.
  const crashed = jobs.find(
    (entry) => entry.job.ending && entry.job.ending.code !== 0 && (!entry.negated || entry === jobs.at(-1)),
  )
  return crashed ?? (jobs.every((entry) => finished.has(entry)) ? jobs.at(-1) : undefined)
}

async function waitfor(script: TxtarScript, args: string[]): Promise<void> {
  const probe = await readProbe(args, script)
  const finished = new Set<BackgroundJob>()
  for (const entry of script.background.list) void entry.job.done.then(() => finished.add(entry))
  let lastReason = ''
  for (let pause = 2; ; pause = Math.min(pause * 1.5, 25)) {
    // In this order, so that what a job did just before it ended still counts.
    const dead = deadJob(script, args, finished)
    if (dead) await settlesWithin(50, dead.job.done)
    const result = await probe(script)
    if (result === true) return
    if (result !== lastReason) script.log(`[not yet: ${(lastReason = result)}]`)
    if (dead?.job.ending) {
      throw new ScriptError(
        'unmet',
        `${dead.name ?? dead.words[0]} ${describeEnding(dead.job.ending)} before ${args[0]} ${quote(args.at(-1) ?? '')} came${result === ONLY_EARLIER ? `: ${result}` : ''}`,
      )
    }
    await sleep(pause, undefined, { signal: script.signal })
  }
}

export const serverCommands: Builtins = {
  freeport: {
    usage: 'VAR',
    summary: 'Sets a variable to a free TCP port, which no other script is given until this one ends.',
    example: "freeport PORT\nexec echo $PORT\nstdout '^\\d+$'",
    arity: [1, 1],
    async run(script, [name = '']) {
      const { port, release } = await (await import('../network.ts')).reservePort()
      if (script.signal.aborted) return release()
      script.run.onFinish(release)
      script.setEnv(name, String(port))
      script.log(`${name}=${port}`)
    },
  },
  waitfor: {
    usage: USAGE,
    summary:
      "[Waits until](servers.md#waiting-until-it-is-ready) a background job's output matches, a path exists, a " +
      'local port accepts connections, or a URL answers with a status below 400. It fails at once if the job dies ' +
      "first. `waitfor output` puts the job's output so far in `stdout` and `stderr`, and searches only the text " +
      'after its last match.',
    example: "exec sh -c 'echo ready; : >pid; exec sleep 60' &server&\nwaitfor output server ready\nwaitfor file pid",
    arity: [2, 3],
    validate: readProbe,
    run: waitfor,
  },
}
