import { checkStub, type TextPattern } from '@testscript/runtime/world'
import type { DialectRules } from '../dialects/rules.ts'
import type { Builtins } from './builtin.ts'
import { readCount, readDelay, readFlags, readNumber } from './flags.ts'

interface LineContext {
  negated: boolean
  dialect: DialectRules
}

const STUB = '[-exit=N] [-stdout=FILE] [-stderr=FILE] [-stdin] [-delay=D] [-once] program [pattern]'
const CALLED = '[-count=N] [-dir=DIR] program [pattern]'

export async function readTextPattern(
  source: string | undefined,
  dialect: DialectRules,
): Promise<TextPattern | undefined> {
  if (source === undefined) return undefined
  const pattern = await dialect.compile(source)
  return { source, test: (text) => pattern.test(Buffer.from(text)) }
}

async function readStub(args: string[], { dialect }: LineContext) {
  const { flags, operands } = readFlags('stub', STUB, args, [1, 2])
  const [program = '', pattern] = operands
  const options = {
    exit: readNumber(flags, 'exit'),
    delay: readDelay(flags),
    stdin: flags.has('stdin'),
    once: flags.has('once'),
    pattern: await readTextPattern(pattern, dialect),
  }
  checkStub(program, options)
  return { program, options, files: [flags.get('stdout')?.[0], flags.get('stderr')?.[0]] }
}

async function readCalled(args: string[], { negated, dialect }: LineContext) {
  const { flags, operands } = readFlags('called', CALLED, args, [1, 2])
  const [program = '', pattern] = operands
  const count = readCount(flags, negated)
  return { program, options: { count, dir: flags.get('dir')?.[0], pattern: await readTextPattern(pattern, dialect) } }
}

export const stubCommands: Builtins = {
  stub: {
    usage: STUB,
    summary:
      '[Stubs a program](stubs.md), so that the real one does not run. The stub answers each call whose arguments, ' +
      'joined by spaces, match the pattern. If several stubs match, the latest one answers. A call that none ' +
      'matches fails the script. The source `calls` lists the calls.',
    example: "stub -stdout=version npm '^--version$'\nexec npm --version\nstdout 11.0.0\n-- version --\n11.0.0",
    arity: [1, Infinity],
    sources: ['calls', 'call-input'],
    validate: readStub,
    async run(script, args) {
      const { program, options, files } = await readStub(args, script)
      const [stdout, stderr] = files.map((file) => (file === undefined ? undefined : script.readBytes(file)))
      script.stub(program, { ...options, stdout, stderr })
    },
  },
  called: {
    usage: CALLED,
    summary:
      'Checks that a stub received a matching call. `-count` requires exactly that many calls. `-dir` counts only ' +
      'those made in that directory. Naming a program that has no stub is an error, even under `!`.',
    example: "stub npm\nexec npm publish --tag next\ncalled npm '^publish --tag next$'\n! called npm install",
    arity: [1, Infinity],
    negatable: true,
    validate: readCalled,
    async run(script, args) {
      const { program, options } = await readCalled(args, script)
      script.called(program, options)
    },
  },
}
