import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import { codeOf, messageOf, ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import type { FetchOptions } from '../script/world-api.ts'
import { checkRange } from '../world/answers.ts'
import { checkHeaders, checkMethod, encodeBody, headersOf, readBody } from './message.ts'

export function checkUrl(url: string): void {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new ScriptError('broken', `${quote(url)} is not an http or https URL`)
}

export function checkFetch(url: string, { method = 'GET', headers, status }: FetchOptions): void {
  checkUrl(url)
  checkMethod(method)
  checkHeaders(headers)
  checkRange('a status', status, 200, 599)
}

/**
 * Makes one request, and follows no redirect. It is not Node's `fetch`, whose pooled connections would keep the server
 * under test from closing, and which refuses some ports and headers.
 */
export async function sendRequest(
  url: string,
  options: FetchOptions,
  signal: AbortSignal,
): Promise<{ status: number; headers: Record<string, string>; body: Buffer }> {
  checkFetch(url, options)
  const { headers, body } = encodeBody(options)
  const { method = body ? 'POST' : 'GET' } = options
  const client = await (url.startsWith('https:') ? import('node:https') : import('node:http'))
  // Node leaves the length out for a method that seldom has a body, such as DELETE.
  const length = body && { 'Content-Length': String(body.length) }
  const request = client.request(url, { method, headers: { ...length, ...headers }, agent: false, signal })
  request.on('error', () => {}).end(body)
  try {
    const [response] = (await once(request, 'response')) as [IncomingMessage]
    return { status: response.statusCode ?? 0, headers: headersOf(response), body: await readBody(response) }
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof ScriptError) throw error
    throw new ScriptError('unmet', `${url} did not answer: ${codeOf(error) ?? messageOf(error)}`)
  } finally {
    request.destroy()
  }
}
