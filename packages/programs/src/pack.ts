/**
 * One file that holds a JSON index and the parts that it refers to by number. A part costs nothing until it is used.
 * `v8.serialize` would do, but loading `node:v8` takes longer than reading the pack.
 */
export class Pack<Index> {
  readonly index: Index
  readonly #bytes: Buffer
  readonly #offsets: number[]

  constructor(bytes: Buffer) {
    const start = bytes.indexOf('\n') + 1
    ;[this.index, this.#offsets] = JSON.parse(bytes.toString('utf8', 0, start)) as [Index, number[]]
    this.#bytes = bytes.subarray(start)
    if (this.#bytes.length !== this.#offsets.at(-1)) throw new Error('the pack is cut short')
  }

  /** `describe` makes the index, and calls `add` to get a number for each part. */
  static write<Index>(describe: (add: (part: string | Buffer) => number) => Index): Buffer {
    const parts: Buffer[] = []
    const index = describe((part) => parts.push(Buffer.from(part)) - 1)
    let end = 0
    const offsets = [0, ...parts.map(({ length }) => (end += length))]
    return Buffer.concat([Buffer.from(`${JSON.stringify([index, offsets])}\n`), ...parts])
  }

  part(number: number): Buffer {
    return this.#bytes.subarray(this.#offsets[number], this.#offsets[number + 1])
  }
}
