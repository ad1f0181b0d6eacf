import { isUtf8 } from 'node:buffer'

const MOST_LINES = 60
const MOST_BYTES = 8000

/** Writes control characters as escapes, so that they can be seen and cannot move the cursor. Tabs and LFs stay. */
export function showControls(text: string): string {
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff]/g, (character) => {
    const code = character.charCodeAt(0).toString(16)
    return character === '\r' ? '\\r' : code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, '0')}`
  })
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0) || !isUtf8(bytes)
}

/** Bytes as text. If they are not UTF-8, each one past ASCII is an escape, so that different bytes look different. */
export function decodeVisibly(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString()
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`)
}

/** Output as a report shows it: whole if it is short, else its start and its end. */
export function excerpt(content: Buffer | string): string {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  if (bytes.length > 400 && bytes.subarray(0, MOST_BYTES).includes(0)) {
    return `(${bytes.length} bytes of binary data, starting ${bytes.toString('hex', 0, 24).replace(/..\B/g, '$& ')})\n`
  }
  const headEnd = cutAfterLines(bytes)
  const tailStart = cutBeforeLines(bytes)
  const show = (start: number, end?: number): string => showControls(decodeVisibly(bytes.subarray(start, end)))
  if (tailStart <= headEnd) return show(0)
  return `${show(0, headEnd).replace(/\n?$/, '\n')}(${tailStart - headEnd} bytes left out)\n${show(tailStart)}`
}

function cutAfterLines(bytes: Buffer): number {
  const head = bytes.subarray(0, MOST_BYTES / 2)
  let end = 0
  for (let count = 0; count < MOST_LINES / 2; count++) {
    const next = head.indexOf(10, end)
    if (next < 0) return characterStart(bytes, head.length)
    end = next + 1
  }
  return end
}

function cutBeforeLines(bytes: Buffer): number {
  const offset = Math.max(0, bytes.length - MOST_BYTES / 2)
  const tail = bytes.subarray(offset)
  let start = tail.length - 1
  for (let count = 0; count < MOST_LINES / 2; count++) {
    start = start > 0 ? tail.lastIndexOf(10, start - 1) : -1
    if (start < 0) return characterStart(bytes, offset)
  }
  return offset + start + 1
}

/** Steps back from the middle of a UTF-8 sequence. */
export function characterStart(bytes: Buffer, offset: number): number {
  let start = offset
  while (start > 0 && offset - start < 3 && ((bytes[start] ?? 0) & 0xc0) === 0x80) start--
  return start
}

/** A short piece of the user's text, for a message. */
export function quote(text: string): string {
  return `"${showControls(text.length > 200 ? `${text.slice(0, 200)}…` : text).replaceAll('\n', '\\n')}"`
}
