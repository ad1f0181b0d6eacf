import { fitsTemplate, placeholdersOf, type Refit, refitTemplate, refitUnordered } from '@testscript/checks'
import { refuseIfOnlyColoured } from '../colours.ts'
import { contractedFile, expandedFile } from '../expansion.ts'
import { compareJson } from '../json.ts'
import type { TxtarScript } from '../script.ts'
import { assertOutcome, type Builtin, type Builtins } from './builtin.ts'
import { Comparison, refuseSame } from './comparison.ts'
import { readFlags, type Words } from './flags.ts'

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1')

/** Compares exact bytes. `content` is what update mode writes for `actual`. */
export function compareBytes(
  script: TxtarScript,
  comparison: Comparison,
  actual: Buffer,
  expected: Buffer,
  content: () => Buffer,
): void {
  const both = `${comparison.source} and ${comparison.file}`
  const holds = actual.equals(expected) && !comparison.isMissing
  const sides = { actual, expected }
  if (holds || script.negated) return assertOutcome(script, holds, '', `${both} are the same`)
  if (!comparison.update(content, { sides, withWildcards: 'match' })) throw comparison.failure(`${both} differ`, sides)
}

/** Where no section ends with a newline, one at the end of `actual` cannot be expected, so it does not count. */
export function asSection({ dialect }: TxtarScript, actual: Buffer, expected: Buffer): Buffer {
  return dialect.dropsFinalNewline && actual.at(-1) === 10 && expected.at(-1) !== 10 ? actual.subarray(0, -1) : actual
}

/** Nothing if `actual` fits the template. */
export function findMismatch(
  script: TxtarScript,
  actual: Buffer,
  template: Buffer,
  isUnordered = false,
): Refit | undefined {
  const { dropsFinalNewline } = script.dialect
  const [text = '', pattern = ''] = [actual, template].map((bytes) =>
    dropsFinalNewline ? bytes.toString('latin1').replace(/(?<=[^\n])$/, '\n') : bytes.toString('latin1'),
  )
  const placeholders = placeholdersOf(script.run)
  const refit = script.compute(text.length + pattern.length, () => {
    if (isUnordered) return refitUnordered(text, pattern, placeholders)
    return fitsTemplate(text, pattern, placeholders) ? undefined : refitTemplate(text, pattern, placeholders)
  })
  return refit && dropsFinalNewline ? { ...refit, updated: refit.updated.replace(/\n$/, '') } : refit
}

function match(script: TxtarScript, { flags, operands }: Words): void {
  const comparison = new Comparison(script, 'match', operands)
  const { source, file, actual, expected, isMissing } = comparison
  const mismatchOf = (text: Buffer): Refit | undefined => findMismatch(script, text, expected, flags.has('unordered'))
  const refit = mismatchOf(actual)
  if (script.negated) {
    assertOutcome(script, !refit, '', `${source} matches ${file}`)
    return refuseIfOnlyColoured(source, actual, (plain) => !mismatchOf(plain))
  }
  if (!refit && !isMissing) return
  const sides = { actual: latin1(refit?.actual ?? ''), expected: latin1(refit?.expected ?? '') }
  if (!comparison.update(() => latin1(refit?.updated ?? ''), { sides, withWildcards: undefined }))
    throw comparison.failure(`${source} does not match ${file}`, sides)
}

function cmpjson(script: TxtarScript, { flags, operands }: Words): void {
  const comparison = new Comparison(script, 'cmpjson', operands)
  const { source, file, actual, expected } = comparison
  if (script.negated && expected.length === 0) script.usage(`${file} is empty, so no JSON could be equal to it`)
  const rules = { subset: flags.has('subset'), placeholders: placeholdersOf(script.run) }
  const sides = script.compute(actual.length + expected.length, () =>
    compareJson({ name: source, bytes: actual }, { name: file, bytes: expected }, rules),
  )
  if (!sides || script.negated) return assertOutcome(script, !sides, '', `${source} and ${file} are equal as JSON`)
  const content = (): Buffer => asSection(script, Buffer.from(sides.actual), Buffer.alloc(0))
  if (!comparison.update(content, { sides, withWildcards: undefined }))
    throw comparison.failure(`${source} and ${file} differ as JSON:\n${sides.summary}`, sides)
}

/** The parts of a table entry that the comparisons share. */
function comparing(
  name: string,
  known: string[],
  run: (script: TxtarScript, words: Words) => void,
): Omit<Builtin, 'summary' | 'example'> {
  const usage = [...known.map((flag) => `[${flag}]`), 'source file'].join(' ')
  const read = (args: string[]): Words => readFlags(name, usage, args, [2, 2])
  return {
    usage,
    arity: [2, 2 + known.length],
    negatable: true,
    paths: { from: 0, flags: known },
    validate: (args) => refuseSame(read(args).operands),
    run: (script, args) => run(script, read(args)),
  }
}

export const compareCommands: Builtins = {
  cmp: {
    summary:
      'Checks that the source and the file have the same bytes. `-u` [updates](expectations.md#updating) the ' +
      'section that `file` came from, or creates it.',
    example: 'exec echo hello\ncmp stdout want\n-- want --\nhello',
    ...comparing('cmp', [], (script, { operands }) => {
      const comparison = new Comparison(script, 'cmp', operands)
      const { source, expected } = comparison
      // These always end with a newline, whatever the program wrote.
      const isListing = script.sources.has(source) || (source === 'stdout' && script.stdoutIsListing)
      const actual = isListing ? asSection(script, comparison.actual, expected) : comparison.actual
      compareBytes(script, comparison, actual, expected, () => actual)
    }),
  },
  cmpenv: {
    summary:
      'Compares like `cmp`, after expanding the variables in `file`. `-u` writes variables in place of paths, ports ' +
      'and URLs.',
    example: 'exec pwd\ncmpenv stdout want\n-- want --\n$WORK',
    ...comparing('cmpenv', [], (script, { operands }) => {
      const comparison = new Comparison(script, 'cmpenv', operands)
      const { actual, expected } = comparison
      compareBytes(script, comparison, actual, expandedFile(script, expected), () =>
        contractedFile(script, actual, expected),
      )
    }),
  },
  match: {
    summary:
      'Compares like `cmp`, but `file` can contain [wildcards](expectations.md#output-that-varies): `[..]` for any ' +
      'text within a line, a line of `...` for any lines, and `[WORK]`, `[HOME]` and `[ROOT]` for those paths. ' +
      '`-unordered` ignores the order of lines.',
    example: "exec printf 'built in 12ms\\na\\nb\\ndone\\n'\nmatch stdout want\n-- want --\nbuilt in [..]ms\n...\ndone",
    ...comparing('match', ['-unordered'], match),
  },
  cmpjson: {
    summary:
      'Checks that the source and the file are equal as JSON. Layout and the order of keys are ignored, and numbers ' +
      'are compared exactly. Strings in `file` can contain the wildcards of `match`, and `"[..]"` matches any ' +
      'value. `-subset` allows extra keys.',
    example:
      'exec echo \'{"b":[1,2],"a":true,"id":7}\'\ncmpjson stdout want\n-- want --\n{ "a": true, "b": [1, 2], "id": "[..]" }',
    ...comparing('cmpjson', ['-subset'], cmpjson),
  },
}
