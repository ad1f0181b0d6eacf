import type { Search } from '@testscript/runtime/terminal'
import { quote } from '@testscript/runtime/text'
import type { DialectRules } from '../dialects/rules.ts'
import { type Builtins, usageError } from './builtin.ts'
import { readExec } from './processes.ts'
import { readPattern } from './terminal.ts'

const SEND = '[-n | -content-length] (text | -file=SOURCE)'

function readPipe(words: string[]): ReturnType<typeof readExec> {
  if (/^[-&]/.test(words[0] ?? '')) throw usageError('usage: pipe program [arg…] [&name&]')
  return readExec(words)
}

function readSend(args: string[]): { framing: string | undefined; source: string | undefined; text: string } {
  const framing = /^-(n|content-length)$/.exec(args[0] ?? '')?.[1]
  const [first, ...others] = args.slice(framing ? 1 : 0)
  if (first === '--') return { framing, source: undefined, text: others.join(' ') }
  const source = /^-file=(.+)/s.exec(first ?? '')?.[1]
  if (first === undefined || (source && others.length > 0)) throw usageError(`usage: send ${SEND}`)
  if (!source && /^-[a-z]/.test(first)) throw usageError(`unknown flag ${quote(first)}; to send it, write "--" first`)
  return { framing, source, text: [first, ...others].join(' ') }
}

async function readExpect(
  args: string[],
  { dialect }: { dialect: DialectRules },
): Promise<[Search, 'stdout' | 'stderr']> {
  const stream = args[0] === '-stderr' ? 'stderr' : 'stdout'
  const [written, extra] = args.slice(stream === 'stderr' ? 1 : 0)
  if (written === undefined || extra !== undefined)
    throw usageError('usage: expect [-stderr] pattern; quote a pattern that has spaces')
  return [await readPattern(written, dialect), stream]
}

export const conversationCommands: Builtins = {
  pipe: {
    usage: 'program [arg…] [&name&]',
    summary:
      'Starts a background job whose standard input stays open, for a [dialogue over pipes](prompts.md#over-pipes). ' +
      '`wait` closes the input first. If the job ends, its status is checked as for `exec`, even with no `wait`.',
    example: 'pipe cat\nsend one\nexpect one\nsend two\nwait\nstdout two',
    arity: [1, Infinity],
    negatable: true,
    startsProgram: true,
    validate: readPipe,
    run(script, words) {
      const { program, args, name } = readPipe(words)
      return script.conversations.open(program, args, { name, negated: script.negated })
    },
  },
  send: {
    usage: SEND,
    summary:
      'Writes a line to the input of the job that `pipe` started. `-file` sends the bytes of a source instead. `-n` ' +
      'leaves out the newline. `-content-length` also leaves it out, and first sends the header of the Language ' +
      'Server Protocol.',
    example: "pipe cat\nsend -content-length '{}'\nexpect 'Content-Length: 2\\s+\\{\\}'",
    arity: [1, Infinity],
    validate: readSend,
    run(script, args) {
      const { framing, source, text } = readSend(args)
      const body = source === undefined ? Buffer.from(framing ? text : `${text}\n`) : script.readBytes(source)
      const header = framing === 'content-length' ? `Content-Length: ${body.length}\r\n\r\n` : ''
      script.conversations.send(Buffer.concat([Buffer.from(header), body]))
    },
  },
  expect: {
    usage: '[-stderr] pattern',
    summary:
      'Waits until the new output of the job that `pipe` started matches. That output, up to the end of the match, ' +
      'becomes `stdout` (or `stderr`), and the next `expect` starts after it. It fails at once if the job ends first.',
    example: "pipe cat\nsend one\nsend two\nexpect '\\n'\nstdout one\n! stdout two",
    arity: [1, Infinity],
    validate: readExpect,
    run: async (script, args) => script.conversations.expect(...(await readExpect(args, script))),
  },
  eof: {
    usage: '',
    summary: 'Closes the input of the job that `pipe` started.',
    example: "pipe sort\nsend b\nsend a\neof\nexpect 'a\\nb'",
    arity: [0, 0],
    run: (script) => script.conversations.close(),
  },
}
