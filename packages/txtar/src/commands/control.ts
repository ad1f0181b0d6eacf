import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { EarlyEnd } from '@testscript/runtime/script'
import { quote } from '@testscript/runtime/text'
import { parseDuration } from '@testscript/runtime/time'
import { type Builtins, usageError } from './builtin.ts'
import { waitFor } from './processes.ts'

function readDuration([text = '']: string[]): number {
  const ms = parseDuration(text)
  if (ms === undefined || ms >= 2 ** 31)
    throw usageError(`sleep needs a time with a unit, such as 200ms or 2s, not ${quote(text)}`)
  return ms
}

export const controlCommands: Builtins = {
  env: {
    usage: '[name=value | name]…',
    summary:
      'Sets variables. A name with no value prints that variable in the transcript. With no arguments, it prints ' +
      'all the variables that were not inherited.',
    example: "env GREETING=hello\nexec sh -c 'echo $GREETING'\nstdout hello",
    arity: [0, Infinity],
    run(script, args) {
      if (args.length === 0) script.logVariables()
      for (const arg of args) {
        const split = arg.indexOf('=')
        if (split >= 0) script.setEnv(arg.slice(0, split), arg.slice(split + 1))
        else script.log(`${arg}=${script.ownVariable(arg) ?? (script.getEnv(arg) === undefined ? '' : '(inherited)')}`)
      }
    },
  },
  skip: {
    usage: '[message]',
    summary: 'Interrupts the background jobs, checks them as `wait` does, and ends the script as skipped.',
    example: "[!exec:sh] skip 'needs a shell'\nexec sh -c true",
    arity: [0, 1],
    async run(script, words) {
      await script.background.stopAll()
      await waitFor(script, script.background.list)
      script.skip(words.join(' '))
    },
  },
  sleep: {
    usage: 'duration',
    summary:
      'Pauses for a time such as `200ms` or `2s`. To wait for something to happen, use `waitfor`, which is quicker ' +
      'and more reliable.',
    example: 'sleep 20ms',
    arity: [1, 1],
    validate: readDuration,
    async run(script, args) {
      await sleep(readDuration(args), undefined, { signal: script.signal })
      // Timers fire before input is handled, so a job that ended during the pause may not have been noticed yet.
      await setImmediate()
    },
  },
  stop: {
    usage: '[message]',
    summary: 'Ends the script here, as passed.',
    example: "stop 'the rest is not ready'\nexec false",
    arity: [0, 1],
    run() {
      throw new EarlyEnd()
    },
  },
}
