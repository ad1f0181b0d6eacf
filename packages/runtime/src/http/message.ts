import type { IncomingMessage } from 'node:http'
import { ScriptError } from '../errors.ts'
import { SIZE_LIMIT, SIZE_LIMIT_TEXT } from '../files.ts'
import { quote } from '../report/excerpt.ts'

// The parts that requests and responses have in common.

export type HeaderValues = Record<string, string | string[]>

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/

export function checkMethod(method: string): void {
  if (!/^[A-Z][A-Z-]*$/.test(method))
    throw new ScriptError('broken', `a method is a word in capitals, such as GET, not ${quote(method)}`)
}

export function checkHeaders(headers: HeaderValues = {}): void {
  for (const [name, values] of Object.entries(headers)) {
    if (!TOKEN.test(name)) throw new ScriptError('broken', `${quote(name)} cannot be the name of a header`)
    const bad = [values].flat().find((value) => /[^\t -~\x80-\xff]/.test(value))
    if (bad !== undefined) throw new ScriptError('broken', `${quote(bad)} cannot be the value of a header`)
  }
}

/** `headers` with a type, unless they name one. */
export function withType(headers: HeaderValues = {}, type: string | undefined): HeaderValues {
  const isNamed = Object.keys(headers).some((name) => name.toLowerCase() === 'content-type')
  return isNamed || type === undefined ? headers : { 'Content-Type': type, ...headers }
}

export function encodeBody({ headers, body }: { headers?: HeaderValues; body?: string | Uint8Array | object }): {
  headers: HeaderValues
  body: Buffer | undefined
} {
  if (body === undefined) return { headers: headers ?? {}, body }
  if (typeof body === 'string') return { headers: withType(headers, 'text/plain'), body: Buffer.from(body) }
  if (body instanceof Uint8Array)
    return { headers: withType(headers, 'application/octet-stream'), body: Buffer.from(body) }
  return { headers: withType(headers, 'application/json'), body: Buffer.from(JSON.stringify(body)) }
}

/** Sorted by name. A header that came several times has its values joined by commas. */
export function headersOf({ headersDistinct }: IncomingMessage): Record<string, string> {
  const names = Object.keys(headersDistinct).sort()
  return Object.fromEntries(names.map((name) => [name, headersDistinct[name]?.join(', ') ?? '']))
}

export function headerLines(headers: Record<string, string>): Buffer {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\n`)
  return Buffer.from(lines.join(''), 'latin1')
}

/** Rejects if the connection is cut before the end. */
export async function readBody(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = []
  let length = 0
  for await (const chunk of message as AsyncIterable<Buffer>) {
    length += chunk.length
    if (length > SIZE_LIMIT) throw new ScriptError('broken', `an HTTP body is over the limit of ${SIZE_LIMIT_TEXT}`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
