import { describeEnding, type Ending, quote, ScriptError, statusOf } from '@testscript/runtime'
import { type Document, findHeader } from './document.ts'

/** What a test did. */
export interface Result {
  stdout: Buffer
  stderr: Buffer
  ending: Ending
}

export interface Unmet {
  header: 'EXPECT_OUTPUT' | 'EXPECT_EXIT' | 'EXPECT_STDERR'
  error: ScriptError
}

export function withoutTrailingNewlines(bytes: Buffer): Buffer {
  let end = bytes.length
  while (bytes[end - 1] === 10) end--
  return bytes.subarray(0, end)
}

function asLines(bytes: Buffer): Buffer {
  return bytes.length === 0 ? bytes : Buffer.concat([bytes, Buffer.from('\n')])
}

/** Every exact expectation that the result does not meet, each placed at its header. */
export function findUnmet(document: Document, { stdout, stderr, ending }: Result): Unmet[] {
  const unmet: Unmet[] = []
  const add = (
    header: Unmet['header'],
    message: string,
    sides = {},
    line = findHeader(document, header)?.line,
  ): void => {
    const frames = [{ file: document.source.path, line: line ?? 1 }]
    unmet.push({ header, error: new ScriptError('unmet', message, { frames, ...sides }) })
  }

  const output = findHeader(document, 'EXPECT_OUTPUT')
  const [actual, expected] = [
    withoutTrailingNewlines(stdout),
    withoutTrailingNewlines(Buffer.from(output?.value ?? '')),
  ]
  if (output && !actual.equals(expected)) {
    add('EXPECT_OUTPUT', 'stdout differs from EXPECT_OUTPUT', { actual: asLines(actual), expected: asLines(expected) })
  }
  const exit = findHeader(document, 'EXPECT_EXIT')
  const status = Number(exit?.value ?? 0)
  if (statusOf(ending) !== status) {
    const how = `${describeEnding(ending)}${ending.signal ? ` (status ${statusOf(ending)})` : ''}`
    add(
      'EXPECT_EXIT',
      `the test ${how}, ${exit ? `but EXPECT_EXIT is ${status}` : 'and with no EXPECT_EXIT it must exit with 0'}`,
    )
  }
  for (const { value, line } of document.headers.filter(({ name }) => name === 'EXPECT_STDERR')) {
    if (value.trim() === '') {
      const sides = { actual: stderr, expected: Buffer.alloc(0) }
      if (stderr.length > 0) add('EXPECT_STDERR', 'stderr is not empty, as EXPECT_STDERR asks', sides, line)
    } else if (!stderr.includes(value)) {
      const subject = stderr.length === 0 ? 'stderr is empty, so it' : 'stderr'
      add('EXPECT_STDERR', `${subject} does not contain ${quote(value)}, as EXPECT_STDERR asks`, {}, line)
    }
  }
  return unmet.sort((a, b) => (a.error.frames[0]?.line ?? 0) - (b.error.frames[0]?.line ?? 0))
}
