import { encodeKey, readSize, readStyles, type Search, type Size } from '@testscript/runtime/terminal'
import type { DialectRules } from '../dialects/rules.ts'
import { type Builtins, usageError } from './builtin.ts'
import { readExec } from './processes.ts'

/** Splits off a first word such as `-size=80x24`. */
function takeFlag(args: string[], name: string): [value: string | undefined, rest: string[]] {
  return args[0]?.startsWith(`-${name}=`) ? [args[0].slice(name.length + 2), args.slice(1)] : [undefined, args]
}

function readTerm(words: string[]): {
  program: string
  args: string[]
  name: string | undefined
  size: Size | undefined
} {
  const [size, rest] = takeFlag(words, 'size')
  if (/^(-|&|$)/.test(rest[0] ?? '')) throw usageError('usage: term [-size=COLSxROWS] program [arg…] [&name&]')
  return { ...readExec(rest), size: size === undefined ? undefined : readSize(size) }
}

export async function readPattern(written: string, dialect: DialectRules): Promise<Search> {
  return { written, find: (await dialect.compile(written)).find }
}

async function readSee(args: string[], { dialect }: { dialect: DialectRules }): Promise<Search> {
  const [styles, [written, extra]] = takeFlag(args, 'style')
  if (written === undefined || extra !== undefined)
    throw usageError('usage: see [-style=LIST] pattern; quote a pattern that has spaces')
  const search = await readPattern(written, dialect)
  // A screen is made of lines, so these two match at each, even in a dialect where they otherwise do not.
  if (/[$^]/.test(written))
    search.find = (
      await dialect.compile(written.replace(/^(?:\(\?([im]+)\))?/, (_, flags = '') => `(?m${flags.replace('m', '')})`))
    ).find
  return { ...search, styles: styles === undefined ? undefined : readStyles(styles) }
}

const ASK = `sh -c 'printf "Name? "; read name; echo "Hello, $name"'`

export const terminalCommands: Builtins = {
  term: {
    usage: '[-size=COLSxROWS] program [arg…] [&name&]',
    summary:
      'Starts a program as a background job on a [terminal](prompts.md), and makes `screen` a source. The terminal ' +
      'is 80x24, unless you give `-size`. If the program ends, its status is checked as for `exec`, even with no ' +
      '`wait`.',
    example: `term ${ASK}\ntype Ada\npress enter\nwait\ncmp screen want\n-- want --\nName? Ada\nHello, Ada`,
    arity: [1, Infinity],
    sources: ['screen'],
    negatable: true,
    startsProgram: true,
    validate: readTerm,
    run(script, words) {
      const { program, args, name, size } = readTerm(words)
      return script.terminals.open(program, args, { name, size, negated: script.negated })
    },
  },
  see: {
    usage: '[-style=LIST] pattern',
    summary:
      'Waits until the screen matches the pattern or, under `!`, until it does not. With `-style`, the matched text ' +
      'must have [these styles](prompts.md#styles). The line fails at once if the program ends first.',
    example: "term printf '\\033[1;31mfailed\\033[0m'\nsee -style=red,bold failed\n! see passed",
    arity: [0, Infinity],
    negatable: true,
    takesPattern: true,
    pacesItself: true,
    validate: readSee,
    run: async (script, args) => script.terminals.see(await readSee(args, script), !script.negated),
  },
  type: {
    usage: 'text',
    summary: 'Types the text on the terminal, one key at a time. Several words are joined by spaces.',
    example: `term ${ASK}\ntype 'Ada Lovelace'\nsee 'Name\\? Ada Lovelace'`,
    arity: [1, Infinity],
    pacesItself: true,
    run: (script, words) => script.terminals.current('type').type(words.join(' ')),
  },
  press: {
    usage: 'key…',
    summary:
      'Presses [keys](prompts.md#keys) such as `enter`, `down`, `ctrl-c` or `y`, each when the program can take it.',
    example: `! term ${ASK}\nsee Name\npress ctrl-c\nwait\nexitcode 130`,
    arity: [1, Infinity],
    pacesItself: true,
    validate: (keys) => keys.map((key) => encodeKey(key)),
    run: (script, keys) => script.terminals.current('press').press(keys),
  },
  resize: {
    usage: 'COLSxROWS',
    summary: 'Resizes the terminal.',
    example: "term sh -c 'read line; stty size'\nresize 40x10\npress enter\nsee '10 40'",
    arity: [1, 1],
    pacesItself: true,
    validate: ([size = '']) => readSize(size),
    run: (script, [size = '']) => script.terminals.current('resize').resize(readSize(size)),
  },
  focus: {
    usage: 'name',
    summary:
      'Switches to another job that `term` or `pipe` started. By default, commands go to the latest job of each ' +
      'kind.',
    example: 'term cat &one&\nterm cat &two&\nfocus one\ntype hello\nsee hello\nfocus two\n! see hello',
    arity: [1, 1],
    run: (script, [name = '']) => script.focus(name),
  },
}
