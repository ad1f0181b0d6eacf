import { parseArgs } from 'node:util'

/** The command was called wrongly. It exits with status 2. */
export class BadUsage extends Error {}

interface Flag {
  /** The placeholder for its value, if it takes one. */
  value?: string
  short?: string
  group: string
  help: string
}

export type FlagName =
  | 'filter'
  | 'ref'
  | 'basic'
  | 'format'
  | 'semantic'
  | 'no-semantic'
  | 'shell'
  | 'bin'
  | 'dialect'
  | 'craftos'
  | 'judge'
  | 'no-judge'
  | 'rejudge'
  | 'timeout'
  | 'no-timeout'
  | 'keep-work'
  | 'strict-headers'
  | 'update'
  | 'verbose'
  | 'pretty'
  | 'markdown'
  | 'json'
  | 'help'
  | 'version'

export const FLAGS: Record<FlagName, Flag> = {
  filter: { value: 'TEXT', group: 'Selecting', help: 'only scripts whose path contains TEXT (repeatable)' },
  ref: { value: 'CLAUSE', group: 'Selecting', help: 'only tests of that POSIX clause or its subclauses, such as 2.10' },
  basic: { group: 'Selecting', help: 'only the basic tier (tiers can be combined)' },
  format: { group: 'Selecting', help: 'only the format tier' },
  semantic: { group: 'Selecting', help: 'only the semantic tier' },
  'no-semantic': { group: 'Selecting', help: 'all but the semantic tier' },
  shell: {
    value: 'SHELL',
    group: 'Running',
    help: 'run .sh tests under SHELL, such as dash or "bash --posix" (repeatable)',
  },
  bin: {
    value: 'NAME=PATH',
    group: 'Running',
    help: 'add a program to test, or with a folder, all the executables in it (repeatable)',
  },
  dialect: { value: 'go|rs', group: 'Running', help: 'the language of .txtar scripts (default: go)' },
  craftos: { group: 'Running', help: 'also run ComputerCraft Lua tests' },
  judge: {
    value: 'COMMAND',
    group: 'Running',
    help: 'run semantic checks with claude or another command, where no verdict is recorded',
  },
  'no-judge': { group: 'Running', help: 'only replay recorded verdicts, whatever the config says' },
  rejudge: { group: 'Running', help: 'ask the judge even where a verdict is recorded' },
  timeout: { value: 'SECONDS', group: 'Running', help: 'set the time limit of every test, overriding TIMEOUT headers' },
  'no-timeout': { group: 'Running', help: 'turn time limits off (except the CraftOS watchdog)' },
  'keep-work': { group: 'Running', help: 'keep the work directories, and print where they are' },
  'strict-headers': { group: 'Running', help: 'require DESCRIPTION and a valid POSIX_REF in .sh tests' },
  update: { short: 'u', group: 'Running', help: 'update the expected output, like snapshots' },
  verbose: { group: 'Showing', help: 'show every test with its whole transcript' },
  pretty: { group: 'Showing', help: 'show every test as [OK] or [KO], grouped by folder' },
  markdown: { group: 'Showing', help: 'refs: print a Markdown table' },
  json: { group: 'Showing', help: 'refs: print JSON' },
  help: { short: 'h', group: 'Showing', help: 'show this text' },
  version: { short: 'v', group: 'Showing', help: 'show the version' },
}

export interface Arguments {
  /** Our own flags, each with its values in order. One that takes no value has none. */
  flags: Map<FlagName, string[]>
  /** Paths, and Vitest's flags with their values. */
  rest: string[]
}

/** Takes our flags out of `argv`. Values stay text, so that `--ref=2.10` does not become 2.1. */
export function readArguments(argv: string[]): Arguments {
  const options = Object.fromEntries(
    Object.entries(FLAGS).map(([name, { value, short }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  )
  const found = new Map<FlagName, string[]>()
  const taken = new Set<number>()
  for (const token of parseArgs({ args: argv, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option' || !Object.hasOwn(FLAGS, token.name)) continue
    const name = token.name as FlagName
    const { value: placeholder } = FLAGS[name]
    // Vitest's own forms: `--update=none`, and short flags written together.
    if ((name === 'update' && token.inlineValue) || argv[token.index]?.split('=')[0] !== token.rawName) continue
    if (placeholder && (!token.value || (!token.inlineValue && token.value.startsWith('--')))) {
      throw new BadUsage(`--${name} needs a value: --${name}=${placeholder}`)
    }
    if (!placeholder && token.inlineValue) throw new BadUsage(`--${name} takes no value`)
    found.set(name, [...(found.get(name) ?? []), ...(token.value === undefined ? [] : [token.value])])
    taken.add(token.index)
    if (token.inlineValue === false) taken.add(token.index + 1)
  }
  return { flags: found, rest: argv.filter((_, index) => !taken.has(index)) }
}

export function readChoice<T extends string>(flags: Arguments['flags'], name: FlagName, choices: readonly T[]): T {
  const value = flags.get(name)?.at(-1)
  const choice = choices.find((each) => each === value)
  if (!choice) throw new BadUsage(`--${name} takes ${choices.join(' or ')}, not "${value}"`)
  return choice
}

/** The flags, ours and Vitest's, that choose scripts or say how to read them. They make sense where nothing is run. */
export const READING_FLAGS: readonly string[] =
  'filter ref shell bin dialect craftos strict-headers config c configLoader root r dir project exclude mode'.split(' ')

/** The flags among the words that were left for Vitest, as they were typed, less any value. */
export function flagsAmong(words: string[]): string[] {
  const end = words.includes('--') ? words.indexOf('--') : words.length
  return words.slice(0, end).flatMap((word) => /^--?[a-z][^=.]*/i.exec(word) ?? [])
}

/** Refuses a flag that `command` would otherwise pass over in silence. */
export function refuseFlags({ flags, rest }: Arguments, command: string, isObeyed: (name: string) => boolean): void {
  const given = [...[...flags.keys()].map((name) => `--${name}`), ...flagsAmong(rest)]
  const ignored = given.find((flag) => !isObeyed(flag.replace(/^-+/, '')))
  if (ignored) throw new BadUsage(`${ignored} has no effect on ${command}`)
}
