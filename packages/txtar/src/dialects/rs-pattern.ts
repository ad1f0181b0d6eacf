import { isAscii } from 'node:buffer'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { quote } from '@testscript/runtime/text'
import { compileRe2, type Pattern } from '../pattern.ts'

const WORD = '\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}'
const SPACE = '\\t-\\r\\x85\\p{Z}'
/** The members of a class, by its escape. The complements are spelled out, so that they work inside brackets too. */
const CLASSES: Record<string, string> = {
  w: WORD,
  W: '\\p{C}\\p{No}\\p{Pd}\\p{Pe}\\p{Pf}\\p{Pi}\\p{Po}\\p{Ps}\\p{S}\\p{Z}',
  d: '\\p{Nd}',
  D: '\\P{Nd}',
  s: SPACE,
  S: '\\x00-\\x08\\x0e-\\x1f\\x7f-\\x84\\x86-\\x9f\\p{Cf}\\p{Co}\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
}

const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`
const JS_ESCAPES: Record<string, string> = { b: BOUNDARY, B: `(?!${BOUNDARY})`, A: '(?<![^])', z: '(?![^])' }

/** Rewrites each escape. `other` is asked about those that are not classes, and gets the text after the backslash. */
function translate(source: string, other: (escape: string) => string): string {
  let inBrackets = false
  return source.replace(/\\([pP][A-Z]|x\{\w+\}|.)|\[:\^?\w+:\]|\[\^?\]?|\]/gs, (token, escape?: string) => {
    if (escape === undefined) {
      if (!/^\[:.*:\]$/.test(token)) inBrackets = !token.endsWith(']') || (!inBrackets && token.startsWith('['))
      return token
    }
    const members = CLASSES[escape]
    if (members === undefined) return other(escape)
    return inBrackets ? members : `[${members}]`
  })
}

/** A pattern as Rust reads it: `.` matches LF, `^` and `$` only the ends, and classes know Unicode. */
export async function compileRust(source: string): Promise<Pattern> {
  let hasBoundary = false
  const forRe2 = translate(source, (escape) => {
    hasBoundary ||= escape === 'b' || escape === 'B'
    return `\\${escape}`
  })
  await compileRe2(source, 's')
  const linear = await compileRe2(forRe2, 's')
  if (!hasBoundary) return linear
  // RE2's \b knows only ASCII, and it has no lookaround to build another from.
  return {
    test: (text) => (isAscii(text) ? linear.test(text) : matchNatively(source, text).length > 0),
    endOfMatch(text, start) {
      if (isAscii(text)) return linear.endOfMatch(text, start)
      const [match] = matchNatively(source, text, start)
      return match && Buffer.byteLength(match.input.slice(0, match.index + match[0].length))
    },
    find: (text) =>
      isAscii(Buffer.from(text))
        ? linear.find(text)
        : matchNatively(source, Buffer.from(text)).map((match) => [match.index, match.index + match[0].length]),
    count: (text) => (isAscii(text) ? linear.count(text) : matchNatively(source, text).length),
    capture: (text) => (isAscii(text) ? linear.capture(text) : captured(matchNatively(source, text)[0])),
  }
}

function captured(match: RegExpExecArray | undefined): string | undefined {
  return match?.[1] ?? match?.[0]
}

/** Each match from the offset `start` on. JavaScript's engine backtracks, so only the script's time limit bounds it. */
function matchNatively(source: string, text: Buffer, start = 0): RegExpExecArray[] {
  const [prefix = '', flags = ''] = /^\(\?([im]+)\)/.exec(source) ?? []
  const body = translate(source.slice(prefix.length), (escape) => {
    if (/^[pP]./.test(escape)) return `\\${escape[0]}{${escape[1]}}`
    if (escape.startsWith('x{')) return `\\u${escape.slice(1)}`
    return JS_ESCAPES[escape] ?? (/\w/.test(escape) ? `\\${escape}` : `\\u{${escape.codePointAt(0)?.toString(16)}}`)
  }).replaceAll('(?P<', '(?<')
  try {
    const regexp = new RegExp(body, `gsu${flags}`)
    regexp.lastIndex = text.toString('utf8', 0, start).length
    return [...text.toString().matchAll(regexp)]
  } catch (error) {
    throw new ScriptError(
      'broken',
      `cannot match ${quote(source)}, with \\b, against text that is not ASCII: ${messageOf(error)}`,
    )
  }
}
