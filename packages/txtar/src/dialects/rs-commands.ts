import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { editBytes } from '@testscript/runtime/format'
import { quote, quoteRegExp } from '@testscript/runtime/text'
import { unquoteLines } from '../archive.ts'
import { refuseIfOnlyColoured } from '../colours.ts'
import { assertOutcome, type Builtin } from '../commands/builtin.ts'
import { compareBytes } from '../commands/compare.ts'
import { Comparison } from '../commands/comparison.ts'
import { checkCount, readSearched } from '../commands/search.ts'
import { BUILTINS } from '../commands/table.ts'
import { contractedFile, expandedFile } from '../expansion.ts'
import type { TxtarScript } from '../script.ts'
import { compileRust } from './rs-pattern.ts'

/** Takes `-count=N` from wherever it stands. */
function takeCount(args: string[], negated: boolean): { count: number | undefined; operands: string[] } {
  const flag = args.findLast((arg) => arg.startsWith('-count='))
  const operands = args.filter((arg) => !arg.startsWith('-count='))
  if (flag === undefined) return { count: undefined, operands }
  if (!/^-count=\d+$/.test(flag)) throw new ScriptError('broken', `${flag} needs a whole number`)
  if (negated) throw new ScriptError('broken', '-count cannot be negated')
  return { count: Number(flag.slice('-count='.length)), operands }
}

function isRegex(pattern: string): boolean {
  return /[\^$[(*.]/.test(pattern)
}

function trimNewlines(text: string): string {
  let end = text.length
  while (text[end - 1] === '\n') end--
  return text.slice(0, end)
}

function readOutputArguments(name: string, args: string[], negated: boolean): { count?: number; written: string } {
  const { count, operands } = takeCount(args, negated)
  if (operands.length !== 1) throw new ScriptError('broken', `usage: ${name} [-count=N] pattern`)
  return { count, written: operands[0] ?? '' }
}

function patternFor(script: TxtarScript, written: string): string {
  if (written === '-') return ''
  const namesFile = written !== '' && statOf(script.resolve(written))?.isFile()
  return namesFile ? script.expand(script.readFile(written).toString().trimEnd()) : trimNewlines(written)
}

function matchOutput(name: 'stdout' | 'stderr'): Partial<Builtin> {
  return {
    arity: [1, Infinity],
    async validate(args, { negated }) {
      const { written } = readOutputArguments(name, args, negated)
      if (isRegex(written)) await compileRust(written)
    },
    async run(script, args) {
      const { count, written } = readOutputArguments(name, args, script.negated)
      const pattern = patternFor(script, written)
      const output = script.read(name).trimEnd()
      if (count === undefined && !isRegex(pattern)) {
        if (script.negated)
          refuseIfOnlyColoured(
            name,
            Buffer.from(output),
            (plain) => plain.toString().trimEnd() === pattern && output !== pattern,
          )
        const sides = { actual: `${output}\n`, expected: `${pattern}\n` }
        return assertOutcome(
          script,
          output === pattern,
          `${name} is not ${quote(pattern)}`,
          `${name} is ${quote(pattern)}`,
          sides,
        )
      }
      const compiled = await compileRust(isRegex(pattern) ? pattern : quoteRegExp(pattern))
      if (count !== undefined)
        return checkCount(
          name,
          pattern,
          script.run.scope.compute(() => compiled.count(Buffer.from(output))),
          count,
        )
      const what = `${quote(pattern)} in ${name}`
      const matches = (text: Buffer): boolean => script.run.scope.compute(() => compiled.test(text))
      assertOutcome(script, matches(Buffer.from(output)), `no match for ${what}`, `unexpected match for ${what}`)
      if (script.negated) refuseIfOnlyColoured(name, Buffer.from(output), matches)
    },
  }
}

function readGrepArguments(args: string[], negated: boolean): { count?: number; pattern: string; files: string[] } {
  const { count, operands } = takeCount(args, negated)
  const [pattern, ...files] = operands
  if (pattern === undefined || files.length === 0)
    throw new ScriptError('broken', 'usage: grep [-count=N] pattern file…')
  return { count, pattern, files }
}

const grep: Partial<Builtin> = {
  arity: [2, Infinity],
  paths: { from: 1, flags: ['-count'] },
  validate: (args, { negated }) => compileRust(readGrepArguments(args, negated).pattern),
  async run(script, args) {
    const { count, pattern, files } = readGrepArguments(args, script.negated)
    const compiled = await compileRust(pattern)
    const hitsIn = (file: string, text: Buffer): string[] => {
      const lines = text.toString().split(/\r?\n/)
      if (lines.at(-1) === '') lines.pop()
      return script.run.scope.compute(() =>
        lines.flatMap((line, index) => (compiled.test(Buffer.from(line)) ? `${file}:${index + 1}: ${line}\n` : [])),
      )
    }
    const texts = files.map((file) => [file, readSearched(script, file)] as const)
    const hits = texts.flatMap(([file, text]) => hitsIn(file, text))
    script.stdout = hits.join('')
    const what = `${quote(pattern)} in ${files.join(', ')}`
    if (count !== undefined) return checkCount(files.join(', '), pattern, hits.length, count)
    assertOutcome(script, hits.length > 0, `no match for ${what}`, `unexpected match for ${what}`)
    for (const [file, text] of script.negated ? texts : [])
      refuseIfOnlyColoured(file, text, (plain) => hitsIn(file, plain).length > 0)
  },
}

const cmpenv: Partial<Builtin> = {
  run(script, args) {
    const trim = (bytes: Buffer): Buffer =>
      editBytes(bytes, (text) => text.replace(/^[ \t-\r]+|(?<![ \t-\r])[ \t-\r]+$/g, ''))
    const comparison = new Comparison(script, 'cmpenv', args)
    const [actual, expected] = [trim(comparison.actual), comparison.expected]
    compareBytes(script, comparison, actual, trim(expandedFile(script, expected)), () =>
      contractedFile(script, actual, expected),
    )
  },
}

const unquote: Partial<Builtin> = {
  run(script, files) {
    for (const file of files)
      script.write(
        file,
        editBytes(unquoteLines(script.readFile(file)), (text) => text.replace(/\n$/, '')),
      )
  },
}

const OWN: Record<string, Partial<Builtin>> = {
  stdout: matchOutput('stdout'),
  stderr: matchOutput('stderr'),
  grep,
  cmpenv,
  unquote,
  skip: { arity: [0, Infinity] },
  stop: { arity: [0, Infinity] },
}

export const RS_COMMANDS: ReadonlyMap<string, Builtin> = new Map(
  [...BUILTINS].map(([name, builtin]): [string, Builtin] => [name, { ...builtin, ...OWN[name] }]),
)
