import { parseArgs } from 'node:util'
import { vitestFlags } from '@testscript/plugin'
import { messageOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { didYouMean } from '@testscript/runtime/text'
import { type CliOptions, parseCLI } from 'vitest/node'
import { BadUsage, FLAGS, flagsAmong } from './flags.ts'

const NOT_FOR_SCRIPTS = /^--(testTimeout|hookTimeout|environment|dom|globals|browser|expect)$/

/** Reads the words that are not our own flags, and refuses those that Vitest does not know or scripts would ignore. */
export function parseVitestArguments(args: string[]): { filter: string[]; options: CliOptions } {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const given = flagsAmong(args)
  const known = given.length > 0 ? vitestFlags(parseCLI) : []
  const plain = (flag: string): string =>
    flag.replace(/^--no-/, '--').replace(/(?<=\w)-(\w)/g, (_, letter: string) => letter.toUpperCase())
  // Short flags may be written together.
  const single = given.flatMap((flag) =>
    flag.startsWith('--') ? flag : Array.from(flag.slice(1), (letter) => `-${letter}`),
  )
  const unknown = single.find((flag) => /^-[hv]$/.test(flag) || !known.some((each) => plain(each) === plain(flag)))
  const ours = Object.keys(FLAGS).map((name) => `--${name}`)
  if (unknown) throw new BadUsage(`unknown flag ${unknown}${didYouMean(unknown, [...ours, ...known])}`)
  const ignored = given.find((flag) => NOT_FOR_SCRIPTS.test(plain(flag)))
  if (ignored)
    throw new BadUsage(
      `${ignored} has no effect on scripts${/timeout/i.test(ignored) ? '; use --timeout SECONDS' : ''}`,
    )
  try {
    // `run` and `watch` mean what they do to Vitest, unless there is a folder of that name.
    const mode = /^(run|watch|related)$/.test(args[0] ?? '') && !statOf(args[0] ?? '') ? [] : ['run']
    const { filter, options } = parseCLI(['vitest', ...mode, ...args.slice(0, end)])
    const { exclude, ...others } = options
    // Vitest's parser makes the number 2.1 of `-t 2.10`.
    const { values } = parseArgs({ args, options: { testNamePattern: { type: 'string', short: 't' } }, strict: false })
    if (typeof others.testNamePattern === 'number')
      others.testNamePattern = String(values.testNamePattern).replace(/^=/, '')
    return {
      filter: [...filter, ...args.slice(end + 1)],
      options: { ...others, ...(exclude && { cliExclude: [exclude].flat() }) },
    }
  } catch (error) {
    throw new BadUsage(messageOf(error))
  }
}
