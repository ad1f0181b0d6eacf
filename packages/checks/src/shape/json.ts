import { messageOf } from '@testscript/runtime/errors'
import { quote } from '@testscript/runtime/text'

const WORDS: Record<string, string> = {
  InvalidSymbol: 'unexpected text',
  InvalidCommentToken: 'a comment',
  EndOfFileExpected: 'more text after the value',
}

/** The value, or where and why the text is not JSON. `firstLine` is the number of the text's first line. */
export async function readJson(text: string, firstLine = 1): Promise<{ value: unknown } | { problem: string }> {
  try {
    return { value: JSON.parse(text) }
  } catch (error) {
    return { problem: (await locateError(text, firstLine)) ?? `from line ${firstLine}: ${messageOf(error)}` }
  }
}

/** `JSON.parse` decides what is JSON, but its messages often give no position. */
async function locateError(text: string, firstLine: number): Promise<string | undefined> {
  const { visit, printParseErrorCode } = await import('jsonc-parser')
  let found: string | undefined
  const onError = (code: number, offset: number, _length: number, line: number, column: number): never => {
    const name = printParseErrorCode(code)
    const why = WORDS[name] ?? name.replace(/\B[A-Z]/g, ' $&').toLowerCase()
    const near = text.slice(offset, offset + 40).split(/\r?\n/, 1)[0]
    found = `line ${firstLine + line}, column ${column + 1}: ${why} at ${near ? quote(near) : 'the end'}`
    throw new Error(found)
  }
  try {
    visit(text, { onError }, { disallowComments: true })
  } catch {
    // Either the first error has ended the visit, or the nesting is too deep for it.
  }
  return found
}
