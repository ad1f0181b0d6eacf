import fs from 'node:fs'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { clearInterval, setInterval } from 'node:timers'
import { askTool } from '../../process/spawn.ts'
import { feed } from '../posix/feed.ts'
import { FifoReader } from './fifo-reader.ts'

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = fs.constants

/** How long a program's output is left unread, until one program has written much. It might have had to wait. */
const LEAVE_ALONE_MS = 100
const MUCH = 16 * 1024

/**
 * Real pipes for children. Node's own "pipes" are sockets, which Linux will not open as `/dev/stdout` or `/dev/stdin`,
 * so these are FIFOs. Making one costs a process, hence the pool. https://github.com/nodejs/node/issues/21941
 */
export class PipePool {
  readonly #directory: string
  readonly #free: string[] = []
  /** For each output pipe that may still have a writer, whose it is. */
  readonly #owners = new Map<string, string>()
  #made = 0
  #hasSeenMuch = false

  constructor(directory: string) {
    this.#directory = directory
  }

  /** A pipe that the child writes to. */
  output(owner: string): { childFd: number; stream: FifoReader } {
    const fifo = this.#take()
    this.#owners.set(fifo, owner)
    const fd = fs.openSync(fifo, O_RDONLY | O_NONBLOCK)
    const childFd = fs.openSync(fifo, O_WRONLY)
    const stream = new FifoReader(fd, this.#hasSeenMuch ? 0 : LEAVE_ALONE_MS)
    stream.once('data', ({ length }) => (this.#hasSeenMuch ||= length > MUCH))
    // It can serve again only if every writer has gone, which is what reaching its end means.
    stream.once('close', (hasEnded) => hasEnded && this.#owners.delete(fifo) && this.#free.push(fifo))
    return { childFd, stream }
  }

  ownerOf(fifo: string): string | undefined {
    return this.#owners.get(fifo)
  }

  /** A pipe that gives the child `data` and then ends. Call `release` once the child is gone. */
  input(data: Uint8Array | Readable): { childFd: number; release: () => void } {
    const fifo = this.#take()
    const placeholder = fs.openSync(fifo, O_RDONLY | O_NONBLOCK)
    const fd = fs.openSync(fifo, O_WRONLY | O_NONBLOCK)
    const childFd = fs.openSync(fifo, O_RDONLY)
    fs.closeSync(placeholder)
    const stream = feed(fd, data)
    // Opening /dev/stdin opens the FIFO anew, which waits for a writer. So it is opened for writing again and again.
    const knocking = setInterval(() => knock(fifo), 20)
    const release = (): void => {
      clearInterval(knocking)
      stream?.destroy()
      if (!knock(fifo)) this.#free.push(fifo)
    }
    return { childFd, release }
  }

  #take(): string {
    if (this.#free.length === 0) {
      const count = Math.min(Math.max(12, this.#made), 256)
      const fifos = Array.from({ length: count }, () => path.join(this.#directory, `pipe${this.#made++}`))
      if (askTool('mkfifo', fifos) === undefined) throw new Error(`mkfifo could not make pipes in ${this.#directory}`)
      this.#free.push(...fifos)
    }
    return this.#free.pop() as string
  }
}

/** Opens and closes the FIFO for writing. Returns whether anybody has it open for reading. */
function knock(fifo: string): boolean {
  try {
    fs.closeSync(fs.openSync(fifo, O_WRONLY | O_NONBLOCK))
    return true
  } catch {
    return false
  }
}
