import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { clearTimeout, setTimeout } from 'node:timers'

const scratch = Buffer.allocUnsafeSlow(64 * 1024)

/**
 * Our end of a FIFO that a program writes to. It emits `data`, and then `close`, with whether every writer had gone.
 *
 * Most programs are soon over, and write less than a pipe holds. So it is left alone for a while, in the hope that one
 * read at the exit will do: that saves a socket, and being woken for each write.
 */
export class FifoReader extends EventEmitter<{ data: [Buffer]; close: [boolean] }> {
  readonly #fd: number
  readonly #timer: NodeJS.Timeout | undefined
  #socket: net.Socket | undefined
  #isLeftAlone = true

  /** `fd` must not block. */
  constructor(fd: number, leaveAloneMs: number) {
    super()
    this.#fd = fd
    if (leaveAloneMs > 0) this.#timer = setTimeout(() => this.#follow(), leaveAloneMs)
    else this.#follow()
  }

  /** Emits what has been written so far, and from now on the rest as it comes. */
  catchUp(): void {
    if (!this.#isLeftAlone) return
    // A second read finds the end. There is no third, since a writer may go on for ever.
    for (let reads = 0; reads < 2; reads++) {
      const length = this.#read()
      if (length === undefined) break
      if (length === 0) return this.#close()
      this.emit('data', Buffer.from(scratch.subarray(0, length)))
    }
    this.#follow()
  }

  destroy(): void {
    this.catchUp()
    this.#socket?.destroy()
  }

  /** Returns undefined if it is empty but still has a writer. */
  #read(): number | undefined {
    try {
      return fs.readSync(this.#fd, scratch)
    } catch {
      return undefined
    }
  }

  #close(): void {
    this.#takeUp()
    fs.closeSync(this.#fd)
    this.emit('close', true)
  }

  #follow(): void {
    this.#takeUp()
    const socket = (this.#socket = new net.Socket({ fd: this.#fd, readable: true, writable: false }))
    socket.on('error', () => {})
    socket.on('data', (chunk: Buffer) => this.emit('data', chunk))
    socket.once('close', () => this.emit('close', socket.readableEnded))
  }

  #takeUp(): void {
    clearTimeout(this.#timer)
    this.#isLeftAlone = false
  }
}
