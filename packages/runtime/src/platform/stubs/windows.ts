import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { ScriptError } from '../../errors.ts'
import { SIZE_LIMIT, SIZE_LIMIT_TEXT } from '../../files.ts'
import { shippedFile } from '../../shipped.ts'
import { platform } from '../index.ts'
import type { Caller, OpenStubChannel } from './channel.ts'

const ORDERS = { exit: 0, stdout: 1, stderr: 2, stdin: 3 }

/** The arguments on a command line, as C programs and Node read them. The program's own name is left out. */
function splitCommandLine(line: string): string[] {
  const words: string[] = []
  let word: string | undefined
  let isQuoted = false
  const rest = line.replace(/^(?:"[^"]*"?|[^ \t"])*/, '')
  for (const [token, slashes = '', quotes] of rest.matchAll(/(\\*)("+)|\\+|[ \t]|[^\\" \t]+/g)) {
    if (!isQuoted && (token === ' ' || token === '\t')) {
      if (word !== undefined) words.push(word)
      word = undefined
      continue
    }
    // Backslashes are special only before a double quote, where each pair is one, and an odd one escapes it.
    const escaped = slashes.length % 2
    word = (word ?? '') + (quotes ? '\\'.repeat(slashes.length >> 1) + '"'.repeat(escaped) : token)
    for (let left = (quotes?.length ?? 0) - escaped; left > 0; left--) {
      if (isQuoted && left > 1) [word, left] = [`${word}"`, left - 1]
      else isQuoted = !isQuoted
    }
  }
  return word === undefined ? words : [...words, word]
}

async function* messagesOf(socket: net.Socket): AsyncGenerator<Buffer, undefined> {
  let pending = Buffer.alloc(0)
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    pending = Buffer.concat([pending, chunk])
    for (let end; pending.length >= 4 && pending.length >= (end = 4 + pending.readUInt32LE());) {
      yield pending.subarray(4, end)
      pending = pending.subarray(end)
    }
  }
}

/** Nothing if the caller was killed before it had said who it is. */
async function callerOf(socket: net.Socket): Promise<Caller | undefined> {
  const messages = messagesOf(socket)
  const next = async (): Promise<Buffer | undefined> => (await messages.next().catch(() => undefined))?.value
  const [program, cwd, line] = [await next(), await next(), await next()].map((each) => each?.toString('utf16le'))
  if (program === undefined || cwd === undefined || line === undefined) return undefined
  const order = (kind: number, number: number): unknown =>
    socket.write(new Uint8Array(Uint32Array.of(kind, number).buffer))
  return {
    program,
    cwd,
    args: splitCommandLine(line),
    async readInput() {
      order(ORDERS.stdin, 0)
      const chunks: Buffer[] = []
      for (let chunk, length = 0; (chunk = await next())?.length; chunks.push(chunk)) {
        if ((length += chunk.length) > SIZE_LIMIT)
          throw new ScriptError('broken', `the input of ${program} is over the limit of ${SIZE_LIMIT_TEXT}`)
      }
      return Buffer.concat(chunks)
    },
    finish(answer) {
      for (const stream of ['stdout', 'stderr'] as const) {
        order(ORDERS[stream], answer[stream].length)
        if (answer[stream].length > 0) socket.write(answer[stream])
      }
      order(ORDERS.exit, answer.exit)
      // Reading on lets the socket close when the caller has gone.
      void next()
    },
  }
}

/** The other end is `launchers/stub.c`, which describes what is sent. */
export const openWindowsChannel: OpenStubChannel = ({ bin, scratch }, onCall, onError) => {
  const address = platform.socketAddress(scratch, 'calls')
  const sockets = new Set<net.Socket>()
  const server = net.createServer((socket) => {
    sockets.add(socket)
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
    callerOf(socket).then((caller) => caller && onCall(caller), onError)
  })
  server.on('error', onError).listen(address)
  return {
    install(program) {
      const file = path.join(bin, /\.exe$/i.test(program) ? program : `${program}.exe`)
      fs.writeFileSync(`${file}.stub`, `${address}\0${program}\0`, 'utf16le')
      fs.copyFileSync(shippedFile('packages/runtime/launchers/stub.exe'), file)
    },
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
