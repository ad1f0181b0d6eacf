import { ScriptError } from '@testscript/runtime/errors'
import { crlfToLf } from '@testscript/runtime/format'
import { quote } from '@testscript/runtime/text'
import { COLOUR_ADVICE, matchesWithoutColours, refuseIfOnlyColoured } from '../colours.ts'
import type { DialectRules } from '../dialects/rules.ts'
import type { Pattern } from '../pattern.ts'
import type { TxtarScript } from '../script.ts'
import { assertOutcome, type Builtin, type Builtins, usageError } from './builtin.ts'

interface SearchArguments {
  written: string
  pattern: Pattern
  count: number | undefined
  file: string | undefined
}

async function readSearch(
  name: string,
  args: string[],
  line: { negated: boolean; dialect: DialectRules },
): Promise<SearchArguments> {
  const flag = args[0]?.startsWith('-count=') ? args[0] : undefined
  const count = flag === undefined ? undefined : Number(/^-count=\+?(\d+)$/.exec(flag)?.[1])
  if (flag && line.negated) throw usageError('-count cannot be negated')
  if (count !== undefined && !(count >= 1))
    throw usageError(`${flag} needs a whole number of at least 1; use ! for none`)
  const operands = args.slice(flag ? 1 : 0)
  const [written = '', file] = operands
  if (operands.length !== (name === 'grep' ? 2 : 1)) {
    throw usageError(
      `usage: ${name} [-count=N] pattern${name === 'grep' ? ' file' : ''}; quote a pattern that has spaces`,
    )
  }
  return { written, pattern: await line.dialect.compile(written), count, file }
}

export function checkCount(where: string, pattern: string, found: number, wanted: number): void {
  if (found === wanted) return
  const matches = found === 1 ? 'match' : 'matches'
  throw new ScriptError('unmet', `found ${found} ${matches} for ${quote(pattern)} in ${where}, expected ${wanted}`)
}

export function showSearched(script: TxtarScript, where: string, text: Buffer, isFile: boolean): void {
  if (text.length === 0) script.log(`[${where} is empty]`)
  else if (isFile || !script.outputIsInPhase) script.run.log.block(where, text)
}

function searcher(name: string, summary: string, example: string): Builtin {
  return {
    usage: name === 'grep' ? '[-count=N] pattern file' : '[-count=N] pattern',
    summary,
    example,
    arity: [0, Infinity],
    negatable: true,
    takesPattern: true,
    validate: (args, line) => readSearch(name, args, line),
    async run(script, args) {
      const { written, pattern, count, file } = await readSearch(name, args, script)
      const text = file === undefined ? script.readBytes(name) : readSearched(script, file)
      const where = file ?? name
      try {
        if (count !== undefined)
          return checkCount(
            where,
            written,
            script.compute(text.length, () => pattern.count(text)),
            count,
          )
        const what = `${quote(written)} in ${where}`
        const matches = (bytes: Buffer): boolean => script.compute(bytes.length, () => pattern.test(bytes))
        const found = matches(text)
        const nearMiss = found ? undefined : whyNearMiss(text, written, matches)
        assertOutcome(
          script,
          found,
          `no match for ${what}${nearMiss ? ` (${nearMiss})` : ''}`,
          `unexpected match for ${what}`,
        )
        if (script.negated) refuseIfOnlyColoured(where, text, matches)
        if (nearMiss) script.run.warn(`there is no match for ${what}, but ${nearMiss}`)
      } catch (error) {
        showSearched(script, where, text, file !== undefined)
        throw error
      }
    },
  }
}

/** Why a pattern does not match a text in which a person would see it. */
function whyNearMiss(text: Buffer, written: string, matches: (text: Buffer) => boolean): string | undefined {
  if (text.includes('\r\n') && matches(crlfToLf(text)))
    return 'only line ends differ: the text has CRLF, and $ matches only before LF'
  if (matchesWithoutColours(text, matches)) return `only colour codes are in the way; ${COLOUR_ADVICE}`
  const isLiterallyThere = /\w/.test(written) && text.includes(written)
  return isLiterallyThere ? 'the text holds those very characters, some of which a pattern must escape' : undefined
}

/** The text of `grep`. As in Go, `stdout` there is the name of a file. */
export function readSearched(script: TxtarScript, file: string): Buffer {
  return script.isBuffer(file) ? script.readFile(file) : script.readBytes(file)
}

/** `capture VAR stderr` means that source, since as a pattern it could only capture itself. */
function readCapture(
  args: string[],
  script?: TxtarScript,
): { name: string; written: string | undefined; source: string } {
  const [name = '', second, third] = args
  if (third === undefined && second !== undefined && script?.isSource(second)) {
    return { name, written: undefined, source: second }
  }
  return { name, written: second, source: third ?? 'stdout' }
}

export const searchCommands: Builtins = {
  stdout: searcher(
    'stdout',
    "Checks that the last program's standard output matches the pattern. `-count` requires exactly that many matches.",
    "exec echo 'one two'\nstdout '^one'\nstdout -count=2 o\n! stdout three",
  ),
  stderr: searcher(
    'stderr',
    'Checks standard error in the same way as `stdout`.',
    "exec sh -c 'echo oops >&2'\nstderr oops",
  ),
  ttyout: searcher(
    'ttyout',
    'Checks what the terminal of `ttyin` showed, in the same way as `stdout`.',
    "ttyin answer\nexec sh -c 'printf Name? >/dev/tty'\nttyout 'Name\\?'\n-- answer --\nAda",
  ),
  grep: searcher(
    'grep',
    'Checks a file or another source in the same way as `stdout`.',
    "grep '^debug = true$' config\n-- config --\ndebug = true",
  ),
  capture: {
    usage: 'VAR [pattern] [source]',
    summary:
      'Sets a variable from the source, which is `stdout` by default. With no pattern, the value is the whole ' +
      'source without its trailing newlines. With a pattern, it is the first group of the first match, or the whole ' +
      'match if there is no group. The line fails if the pattern does not match.',
    example: "exec echo 'created job 42'\ncapture ID 'job (\\d+)'\nexec echo $ID\nstdout '^42$'",
    arity: [1, 3],
    validate: (args, { dialect }) => dialect.compile(readCapture(args).written ?? ''),
    async run(script, args) {
      const { name, written, source } = readCapture(args, script)
      const pattern = written === undefined ? undefined : await script.dialect.compile(written)
      const text = script.readBytes(source)
      const value = pattern
        ? script.compute(text.length, () => pattern.capture(text))
        : text.toString().replace(/(?<![\r\n])[\r\n]+$/, '')
      if (value === undefined) {
        showSearched(script, source, text, !script.isBuffer(source))
        throw new ScriptError('unmet', `no match for ${quote(written ?? '')} in ${source}`)
      }
      script.setEnv(name, value)
      script.log(`${name}=${value}`)
    },
  },
}
