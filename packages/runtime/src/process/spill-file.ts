import fs from 'node:fs'
import path from 'node:path'

let count = 0

/** A long script must not pile up the output of all its programs, so a file goes when nothing can ask for it any more. */
const unused = new FinalizationRegistry<string>((file) => fs.rm(file, { force: true }, () => {}))

/** The start of a long output, on disk. The file is made on the first write, and is open only during a call. */
export class SpillFile {
  length = 0
  /** False once a write has failed, as on a full disk. What was written before can still be read. */
  isWritable = true
  readonly #directory: string
  #file = ''

  constructor(directory: string) {
    this.#directory = directory
  }

  /** Returns whether all of `chunks` were written. */
  append(chunks: Buffer[]): boolean {
    if (!this.#file) unused.register(this, (this.#file = path.join(this.#directory, `output-${++count}`)))
    const bytes = Buffer.concat(chunks)
    try {
      fs.appendFileSync(this.#file, bytes)
      this.length += bytes.length
    } catch {
      this.isWritable = false
    }
    return this.isWritable
  }

  /** What was written, followed by `rest`. */
  readWith(rest: Buffer[]): Buffer {
    const tail = Buffer.concat(rest)
    const whole = Buffer.allocUnsafe(this.length + tail.length)
    const fd = fs.openSync(this.#file, 'r')
    try {
      if (fs.readSync(fd, whole, 0, this.length, 0) < this.length) throw new Error(`${this.#file} was cut short`)
    } finally {
      fs.closeSync(fd)
    }
    tail.copy(whole, this.length)
    return whole
  }
}
