import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { codeOf, messageOf, ScriptError } from '@testscript/runtime/errors'
import { LOOPBACK } from '@testscript/runtime/world'
import getPort from 'get-port'

/** After this long without an answer, the request is made afresh. */
const PROBE_MS = 10_000

/**
 * Finds a port that stays free until the script's server takes it. It lies below the range that the system hands out
 * by itself, and is always even: listening on the odd one after it is a lock that every other process can see.
 */
export async function reservePort(): Promise<{ port: number; release: () => void }> {
  for (let attempt = 0; attempt < 500; attempt++) {
    const port = randomInt(10_000, 16_000) * 2
    const lock = net.createServer((socket) => socket.destroy()).unref()
    const isLocked = await once(lock.listen(port + 1, LOOPBACK), 'listening').catch(() => undefined)
    if (isLocked && (await getPort({ port, host: LOOPBACK })) === port)
      return { port, release: () => void lock.close() }
    lock.close()
  }
  throw new ScriptError('failed', 'there is no free port between 20000 and 32000')
}

export async function probePort(port: number, signal: AbortSignal): Promise<true | string> {
  for (const host of [LOOPBACK, '::1']) {
    const socket = net.connect({ port, host })
    const connected = await once(socket, 'connect', { signal }).catch(() => undefined)
    socket.on('error', () => {}).destroy()
    if (connected) return true
  }
  return 'nothing listens there'
}

/** Not `fetch`, whose pooled connections would keep the server from closing. */
export async function probeUrl(url: URL, signal: AbortSignal): Promise<true | string> {
  const request = (url.protocol === 'https:' ? https : http).get(url, { agent: false, signal, timeout: PROBE_MS })
  request.on('timeout', () => request.destroy(new Error('no answer')))
  try {
    const [response] = (await once(request, 'response')) as [http.IncomingMessage]
    response.on('error', () => {})
    return (response.statusCode ?? 500) < 400 || `the status is ${response.statusCode}`
  } catch (error) {
    return codeOf(error) ?? messageOf(error)
  } finally {
    request.on('error', () => {}).destroy()
  }
}
