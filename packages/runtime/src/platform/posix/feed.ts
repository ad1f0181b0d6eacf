import fs from 'node:fs'
import net from 'node:net'
import { Readable } from 'node:stream'

/** Writes `data` to a pipe and then closes it. Gives the stream that does so, if one is needed. */
export function feed(fd: number, data: Uint8Array | Readable): net.Socket | undefined {
  if (!(data instanceof Readable) && data.length === 0) {
    fs.closeSync(fd)
    return undefined
  }
  const stream = new net.Socket({ fd, readable: false, writable: true })
  // Input that is left unread is no error.
  stream.on('error', () => {})
  const finish = (last: Uint8Array | string): unknown => stream.write(last, () => stream.destroy())
  if (data instanceof Readable) data.on('end', () => finish('')).pipe(stream, { end: false })
  else finish(data)
  return stream
}
