import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { quote } from '@testscript/runtime/text'

/** A compiled pattern. Matching takes time in proportion to the text, whatever the pattern. */
export interface Pattern {
  test: (text: Buffer) => boolean
  /** The offset at which the first match from `start` on ends. What comes before still counts for `^` and `\b`. */
  endOfMatch: (text: Buffer, start: number) => number | undefined
  /** The number of matches that do not overlap. */
  count: (text: Buffer) => number
  /** The first group of the first match or, with no groups, all of that match. */
  capture: (text: Buffer) => string | undefined
  /** Where each match starts and ends, in UTF-16 units. */
  find: (text: string) => Iterable<[number, number]>
}

/** Compiles RE2 syntax under `flags`, such as `m`. */
export async function compileRe2(source: string, flags: string): Promise<Pattern> {
  const { RE2JS } = await import('re2js')
  let regexp: InstanceType<typeof RE2JS>
  try {
    regexp = RE2JS.compile(`(?${flags})${source}`)
  } catch (error) {
    const reason = messageOf(error).replace('error parsing regexp: ', '').replace(`(?${flags})`, '')
    const hint = /\(\?<?[=!]|\\[1-9]/.test(source) ? '; RE2 has no lookaround or backreferences' : ''
    throw new ScriptError('broken', `bad pattern ${quote(source)}: ${reason}${hint}`)
  }
  return {
    test: (text) => regexp.test(text),
    endOfMatch(text, start) {
      const matcher = regexp.matcher(text)
      return matcher.find(start) ? matcher.end() : undefined
    },
    count(text) {
      const matcher = regexp.matcher(text)
      let count = 0
      for (let previousEnd = -1; matcher.find(); previousEnd = matcher.end()) {
        // Go does not count an empty match that touches the one before it.
        if (matcher.end() !== previousEnd) count++
      }
      return count
    },
    *find(text) {
      const matcher = regexp.matcher(text)
      while (matcher.find()) yield [matcher.start(), matcher.end()]
    },
    capture(text) {
      const matcher = regexp.matcher(text)
      if (!matcher.find()) return undefined
      const group = Math.min(regexp.groupCount(), 1)
      return matcher.start(group) < 0 ? '' : text.toString('utf8', matcher.start(group), matcher.end(group))
    },
  }
}
