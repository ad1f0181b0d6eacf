import type { Problem } from '@testscript/runtime/errors'
import { COMMON_HEADERS, parseHeader } from '@testscript/runtime/format'
import { nearest, quote } from '@testscript/runtime/text'
import type { Builtin } from './commands/builtin.ts'
import type { Call, Word } from './line.ts'

// What people type out of habit from a shell, and means something else here. It runs as it does in Go, with a warning.

const OPERATOR = /^(\|\|?|&&|;|\d?>>?(&\d)?|&>|<)$/
/** Among a program's arguments, these count in the middle of a word too. Arrows and comparisons do not. */
const TOUCHING_OPERATOR = /\|\|?|&&|(?<![-=@<])>>?(?!=)/

function bareText({ token }: Word): string {
  return token.pieces.map(({ text, quoted }) => (quoted ? ' ' : text)).join('')
}

/** The operands of a call that are paths, or flags among them. */
export function pathWords({ args }: Call, builtin: Builtin | undefined): Word[] {
  return builtin?.paths ? args.slice(builtin.paths.from, builtin.paths.to) : []
}

/** Why a line probably does not do what it seems to. `builtin` is none for a program or a custom command. */
export function lineWarnings(call: Call, builtin: Builtin | undefined): string[] {
  const { name, args, negated } = call
  const warnings: string[] = []
  const last = args.at(-1) ?? name
  if (last.token.isCut)
    warnings.push(`# starts a comment even inside a word, so ${quote(last.text)} ends there; quote the word`)

  const inWords = !builtin || builtin.startsProgram
  const [operator] = args.flatMap(
    (word) => (OPERATOR.exec(bareText(word)) ?? (inWords ? TOUCHING_OPERATOR.exec(bareText(word)) : null))?.[0] ?? [],
  )
  if (operator) {
    const advice = "use stdin and cp, or exec sh -c '…', or quote it if it is meant as text"
    warnings.push(`there is no shell, so ${operator} is only text in an argument; ${advice}`)
  }

  for (const word of pathWords(call, builtin)) {
    const [flag] = /^-[^=]+/.exec(bareText(word)) ?? []
    if (flag && !builtin?.paths?.flags?.includes(flag))
      warnings.push(`${name.text} has no flag ${flag}, so that is a file's name`)
    else if (flag === '-readonly' && negated)
      warnings.push('under !, -readonly is ignored: the path must not exist at all')
    else if (bareText(word).startsWith('"'))
      warnings.push("double quotes are part of a file's name here; use single quotes")
  }

  const assignment = name.text === 'env' ? args.findIndex(({ text }) => text.includes('=')) : -1
  const loose = assignment < 0 ? undefined : args.slice(assignment).find(({ text }) => !text.includes('='))
  if (loose) warnings.push(`a value ends at a blank, so ${quote(loose.text)} is not part of one; quote the value`)
  return warnings
}

/** Comments that were probably meant as headers, and have no effect. */
export function headerWarnings(lines: string[]): Problem[] {
  return lines.flatMap((text, index) => {
    const header = parseHeader(text.trimStart(), index + 1)
    if (!header || header.typed !== header.name) return []
    const { name, line } = header
    const meant = nearest(name, COMMON_HEADERS)
    let message: string | undefined
    if (name.startsWith('EXPECT_')) message = `${name} is a header of .sh tests, and checks nothing here`
    else if (meant === name) message = text.startsWith('#') ? undefined : `${name} is a header only in the first column`
    else if (meant && meant !== 'TIER' && meant[0] === name[0] && name.length >= meant.length - 1)
      message = `unknown header ${name}; did you mean "${meant}"?`
    return message ? { line, message, warning: true } : []
  })
}
