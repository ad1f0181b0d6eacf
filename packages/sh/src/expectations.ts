import { fitsTemplate, placeholdersOf, refitTemplate } from '@testscript/checks'
import type { CaseRun } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { describeEnding, type Ending, statusOf } from '@testscript/runtime/process'
import { quote } from '@testscript/runtime/text'
import { findHeader, type ShDocument } from './document.ts'
import { isStreamHeader, STREAM_OF, type StreamHeader } from './mistakes.ts'

/** What a test did. */
export interface Execution {
  stdout: Buffer
  stderr: Buffer
  ending: Ending
}

export interface Unmet {
  header: StreamHeader | 'EXPECT_EXIT' | 'EXPECT_STDERR'
  error: ScriptError
  /** For a whole stream: the text of a header that would be met. */
  updated?: Buffer
}

interface StreamDifference {
  message: string
  actual: Buffer
  expected: Buffer
  updated: Buffer
}

function withoutTrailingNewlines(bytes: Buffer): Buffer {
  let end = bytes.length
  while (bytes[end - 1] === 10) end--
  return bytes.subarray(0, end)
}

function asLines(bytes: Buffer): Buffer {
  return bytes.length === 0 ? bytes : Buffer.concat([bytes, Buffer.from('\n')])
}

/** Nothing if the stream is as the header says. Newlines at the end of either do not count. */
function compareStream(
  run: CaseRun,
  header: StreamHeader,
  value: string,
  stream: Buffer,
): StreamDifference | undefined {
  const [actual, expected] = [
    asLines(withoutTrailingNewlines(stream)),
    asLines(withoutTrailingNewlines(Buffer.from(value))),
  ]
  if (actual.equals(expected)) return undefined
  if (header === 'EXPECT_OUTPUT') {
    const hint = /\[\.\.\]|^\.\.\.$/m.test(value) ? '; for wildcards, use EXPECT_MATCH' : ''
    return { message: `stdout differs from EXPECT_OUTPUT${hint}`, actual, expected, updated: actual }
  }
  const [text, template, placeholders] = [actual.toString('latin1'), expected.toString('latin1'), placeholdersOf(run)]
  const refit = run.scope.compute(() =>
    fitsTemplate(text, template, placeholders) ? undefined : refitTemplate(text, template, placeholders),
  )
  return (
    refit && {
      message: `${STREAM_OF[header]} does not match ${header}`,
      actual: Buffer.from(refit.actual, 'latin1'),
      expected: Buffer.from(refit.expected, 'latin1'),
      updated: Buffer.from(refit.updated, 'latin1'),
    }
  )
}

/** Every exact expectation that the result does not meet, each placed at its header. */
export function findUnmet(run: CaseRun, document: ShDocument, result: Execution): Unmet[] {
  const { stderr, ending } = result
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

  for (const { name, value, line } of document.headers) {
    if (!isStreamHeader(name)) continue
    const difference = compareStream(run, name, value, result[STREAM_OF[name]])
    if (!difference) continue
    const { message, updated, ...sides } = difference
    const error = new ScriptError('unmet', message, { frames: [{ file: document.source.path, line }], ...sides })
    unmet.push({ header: name, error, updated: withoutTrailingNewlines(updated) })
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
