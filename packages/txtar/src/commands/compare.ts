import { asBytes, editBytes } from '../archive.ts'
import { compareJson } from '../json.ts'
import type { TxtarScript } from '../script.ts'
import { fitsTemplate, refitTemplate } from '../wildcards.ts'
import { type Builtin, type Builtins, usageError, verdict } from './builtin.ts'

function refuseSame([source, file]: string[]): void {
  if (source === file) throw usageError(`comparing ${source} with itself cannot fail`)
}

export function readCompared(script: TxtarScript, args: string[]): { actual: Buffer; expected: Buffer } {
  refuseSame(args)
  const [source = '', file = ''] = args
  return { actual: script.readBytes(source), expected: script.readFile(file) }
}

export function expandedFile(script: TxtarScript, content: Buffer): Buffer {
  const inBytes = (value: string | undefined): string | undefined => value && asBytes(value)
  const fromBytes = (name: string): string => Buffer.from(name, 'latin1').toString()
  const variables = {
    getEnv: (name: string) => inBytes(script.getEnv(fromBytes(name))),
    getAssigned: (name: string) => inBytes(script.getAssigned(fromBytes(name))),
  }
  return editBytes(content, (text) => script.dialect.expandText(text, variables))
}

export function compareBytes(script: TxtarScript, [source, file]: string[], actual: Buffer, expected: Buffer): void {
  const both = `${source} and ${file}`
  verdict(script, actual.equals(expected), `${both} differ`, `${both} are the same`, { actual, expected })
}

const comparison = {
  usage: 'source file',
  arity: [2, 2],
  negatable: true,
  paths: { from: 0 },
  validate: refuseSame,
} satisfies Partial<Builtin>

export const compareCommands: Builtins = {
  cmp: {
    ...comparison,
    summary: 'The two must hold the same bytes. `-u` rewrites the section that `file` came from.',
    example: 'exec echo hello\ncmp stdout want\n-- want --\nhello',
    run(script, args) {
      const { actual, expected } = readCompared(script, args)
      if (!actual.equals(expected) && script.updates.propose(args, { actual, expected }, actual)) return
      compareBytes(script, args, actual, expected)
    },
  },
  cmpenv: {
    ...comparison,
    summary: 'As `cmp`, after expanding variables in `file`. Never updated.',
    example: 'exec pwd\ncmpenv stdout want\n-- want --\n$WORK',
    run(script, args) {
      const { actual, expected } = readCompared(script, args)
      compareBytes(script, args, actual, expandedFile(script, expected))
    },
  },
  match: {
    ...comparison,
    summary:
      'As `cmp`, but in `file` `[..]` stands for any text within a line, and a line of `...` for any lines. ' +
      '`-u` keeps the wildcards that still fit.',
    example: "exec printf 'built in 12ms\\na\\nb\\ndone\\n'\nmatch stdout want\n-- want --\nbuilt in [..]ms\n...\ndone",
    run(script, args) {
      const { actual, expected: template } = readCompared(script, args)
      const [text, pattern] = [actual.toString('latin1'), template.toString('latin1')]
      const holds = script.compute(text.length + pattern.length, () => fitsTemplate(text, pattern))
      let expected = template
      if (!holds && !script.negated) {
        const { updated, filledIn } = script.compute(text.length + pattern.length, () => refitTemplate(text, pattern))
        expected = Buffer.from(filledIn, 'latin1')
        if (script.updates.propose(args, { actual, expected }, Buffer.from(updated, 'latin1'))) return
      }
      const [source, file] = args
      verdict(script, holds, `${source} does not match ${file}`, `${source} matches ${file}`, { actual, expected })
    },
  },
  cmpjson: {
    ...comparison,
    summary:
      'The two must be equal as JSON: layout and the order of keys do not count, and numbers are compared exactly.',
    example: 'exec echo \'{"b":[1,2],"a":true}\'\ncmpjson stdout want\n-- want --\n{ "a": true, "b": [1, 2] }',
    run(script, args) {
      const [source = '', file = ''] = args
      const { actual, expected } = readCompared(script, args)
      const difference = script.compute(actual.length + expected.length, () =>
        compareJson({ name: source, bytes: actual }, { name: file, bytes: expected }),
      )
      if (difference && script.updates.propose(args, difference, Buffer.from(difference.actual))) return
      const both = `${source} and ${file}`
      verdict(
        script,
        !difference,
        `${both} differ as JSON:\n${difference?.summary}`,
        `${both} are equal as JSON`,
        difference,
      )
    },
  },
}
