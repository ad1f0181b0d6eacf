import { quote } from '@testscript/runtime/text'
import { clockVariables, gitConfigText } from '@testscript/runtime/world'
import { type Builtins, usageError } from './builtin.ts'
import { readFlags } from './flags.ts'

const CLOCK = '[-frozen] time'

function readClock(args: string[]): { time: string; frozen: boolean } {
  const { flags, operands } = readFlags('clock', CLOCK, args, [1, 1])
  return { time: operands[0] ?? '', frozen: flags.has('frozen') }
}

function readSettings(args: string[]): Record<string, string> {
  const entries = args.map((word) => {
    const equals = word.indexOf('=')
    if (equals < 0) throw usageError(`a setting is written name=value, not ${quote(word)}`)
    return [word.slice(0, equals), word.slice(equals + 1)] as const
  })
  return Object.fromEntries(entries)
}

export const environmentCommands: Builtins = {
  clock: {
    usage: CLOCK,
    summary:
      'Fakes the date for each Node program that starts after this line. The clock runs on from that time, unless ' +
      "you pass `-frozen`. It also sets `SOURCE_DATE_EPOCH` and Git's two dates. Timers are not affected. See [Git " +
      'and time](git-and-time.md).',
    example: "clock 2030-01-02T03:04:05Z\nexec node -p 'new Date().getUTCFullYear()'\nstdout 2030",
    arity: [1, Infinity],
    validate: (args) => clockVariables(readClock(args).time),
    run(script, args) {
      const { time, frozen } = readClock(args)
      script.clock(time, { frozen })
    },
  },
  gitconfig: {
    usage: '[name=value…]',
    summary:
      "Isolates Git from the machine's settings, and gives it an identity, the branch name `main` and the settings " +
      'that you list. Together with `clock`, it makes commit hashes the same in every run.',
    example: "gitconfig\nexec git init\nexec git commit --allow-empty -m first\nstdout '^\\[main '",
    arity: [0, Infinity],
    validate: (args) => gitConfigText(readSettings(args)),
    run: (script, args) => script.gitconfig(readSettings(args)),
  },
}
