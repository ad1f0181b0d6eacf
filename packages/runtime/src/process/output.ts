import { SIZE_LIMIT } from '../files.ts'
import type { OutputStream } from '../platform/index.ts'
import { SpillFile } from './spill-file.ts'

/** Small chunks are joined in batches, so that a program that writes a byte at a time costs no more memory. */
const BATCH = 1024
/** More than this goes to a file, so that many programs that print much do not fill the memory between them. */
const MOST_IN_MEMORY = 1024 * 1024

/** What a program has written to one stream, as bytes. */
export class Output {
  /** Settles when every writer has closed the stream, or when we stop listening. */
  readonly closed: Promise<void>
  readonly #stream: OutputStream | undefined
  readonly #spilled: SpillFile | undefined
  #joined: Buffer[] = []
  #fresh: Buffer[] = []
  #length = 0
  #isClosed: boolean

  /** `directory` is where long output is kept, so it must be there for as long as `bytes` is called. */
  constructor(stream: OutputStream | undefined, onOverflow: () => void, directory?: string) {
    this.#stream = stream
    this.#spilled = directory === undefined ? undefined : new SpillFile(directory)
    this.#isClosed = !stream
    this.closed = new Promise((resolve) => (stream ? stream.on('close', () => resolve()) : resolve()))
    stream?.on('close', () => (this.#isClosed = true))
    stream?.on('error', () => {})
    stream?.on('data', (chunk: Buffer) => {
      this.#length += chunk.length
      if (this.#length > SIZE_LIMIT) {
        this.stop()
        onOverflow()
      } else this.#keep(chunk)
    })
  }

  get isClosed(): boolean {
    this.#stream?.catchUp?.()
    return this.#isClosed
  }

  get length(): number {
    this.#stream?.catchUp?.()
    return this.#length
  }

  /** All of it so far. */
  bytes(): Buffer {
    this.#stream?.catchUp?.()
    const chunks = [...this.#joined, ...this.#fresh]
    if (this.#spilled?.length) return this.#spilled.readWith(chunks)
    const whole = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)
    this.#joined = [whole]
    this.#fresh = []
    return whole
  }

  stop(): void {
    this.#stream?.destroy()
  }

  #keep(chunk: Buffer): void {
    if (this.#fresh.push(chunk) === BATCH) this.#joined.push(Buffer.concat(this.#fresh.splice(0)))
    if (!this.#spilled?.isWritable || this.#length - this.#spilled.length < MOST_IN_MEMORY) return
    if (this.#spilled.append([...this.#joined, ...this.#fresh])) [this.#joined, this.#fresh] = [[], []]
  }
}
