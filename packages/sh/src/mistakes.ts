import { COMMON_HEADERS } from '@testscript/runtime/format'
import { didYouMean, nearest } from '@testscript/runtime/text'

export const EXPECTATIONS: readonly string[] = [
  'EXPECT_OUTPUT',
  'EXPECT_MATCH',
  'EXPECT_EXIT',
  'EXPECT_STDERR',
  'EXPECT_STDERR_MATCH',
  'EXPECT_FORMAT',
  'EXPECT_MEANING',
]
/** The expectations that spell a whole stream out, on one line or in a block. */
export const STREAM_OF = { EXPECT_OUTPUT: 'stdout', EXPECT_MATCH: 'stdout', EXPECT_STDERR_MATCH: 'stderr' } as const
export type StreamHeader = keyof typeof STREAM_OF

export function isStreamHeader(name: string): name is StreamHeader {
  return Object.hasOwn(STREAM_OF, name)
}

/** The headers that make a file a test. */
export const TEST_HEADERS: readonly string[] = [...EXPECTATIONS, 'POSIX_REF', 'XFAIL']
export const KNOWN_HEADERS: readonly string[] = [...new Set([...TEST_HEADERS, ...COMMON_HEADERS])]

/** Words that ordinary comments start with too. They are headers only in capitals, and before the first command. */
export const PREAMBLE_HEADERS: readonly string[] = ['SKIP', 'CWD']

export interface Mistake {
  message: string
  /** It leaves no doubt that the file was meant as a test. */
  marksTest: boolean
}

/** For a comment that is not a header: what is wrong with it, if it was probably meant as one. */
export function findMistake(text: string): Mistake | undefined {
  const [, lead = '', typed = '', rest = ''] = /^(\s*#+)\s*(expect(?:ed)? [a-z]+\b|[a-z][\w-]*)(.*)/is.exec(text) ?? []
  const name = typed.toUpperCase().replace(/[ -]/g, '_')
  const shouted = typed === typed.toUpperCase()
  // Prose is neither in capitals nor joined by underscores.
  const isCode = shouted || typed.includes('_')
  const hasColon = /^(\([^()]*\))?\s*(:|<<)/.test(rest)
  // `# EXPECT_OUTPUT omitted: why` is the way to say that there is none.
  if (/^ omitted\b/.test(rest)) return undefined

  if (KNOWN_HEADERS.includes(name)) {
    const marksTest = TEST_HEADERS.includes(name)
    if (!(marksTest ? isCode || hasColon : shouted && hasColon)) return undefined
    return { marksTest, message: misshapen(name, typed, lead, rest) }
  }
  const near = hasColon && isCode ? nearest(name, KNOWN_HEADERS) : undefined
  // `# POSIX:`, `# TIME:` and `# FAIL:` are near, but are words in their own right.
  const isTypo = near !== undefined && near !== 'TIER' && near[0] === name[0] && name !== 'POSIX'
  const marksTest = /^EXPECT(ED|S)?_/.test(hasColon ? typed.toUpperCase() : typed)
  if (!isTypo && !marksTest && !(hasColon && shouted && /^EXPECT(ED|S)?(_|$)/.test(name))) return undefined
  const hint = didYouMean(name, KNOWN_HEADERS) || `; the expectations are ${EXPECTATIONS.join(', ')}`
  return { marksTest, message: `unknown header ${typed}${hint}` }
}

function misshapen(name: string, typed: string, lead: string, rest: string): string {
  if (typed.includes(' ')) return `unknown header ${typed}; did you mean "${name}"?`
  if (lead !== '#') return `${name} is a header only after a single # in the first column`
  if (!/^\s*<</.test(rest)) return `${name} needs a colon right after it, as in "# ${name}: …"`
  return isStreamHeader(name) ? `a block starts with "# ${name}<<END"` : `${name} takes one line, not a block`
}
