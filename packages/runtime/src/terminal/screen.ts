import { createRequire } from 'node:module'
import type * as Xterm from '@xterm/headless'
import type { Size } from './size.ts'
import { styleNamesOf, stylesOf } from './styles.ts'
import { widths } from './widths.ts'

/** How much of what has scrolled off is kept. A cell takes 12 bytes. */
const SCROLLBACK = { rows: 10_000, cells: 1_000_000 }

/** One row, less the cells that were never written to. */
interface Row {
  text: string
  /** It goes on from the row above, which was full. */
  isWrapped: boolean
}

/** The screen at one moment, with what has scrolled off. */
export class Snapshot {
  readonly rows: Row[]

  constructor(rows: Row[]) {
    this.rows = rows
  }

  /** Lines, with no trailing blanks or blank last lines. Each is one row or, if `unwrap` accepts its text, several. */
  lines(unwrap: (line: string) => boolean): { text: string; firstRow: number }[] {
    const lines = []
    for (let start = 0, end = 1; start < this.rows.length; start = end++) {
      while (this.rows[end]?.isWrapped) end++
      const parts = this.rows.slice(start, end).map(({ text }) => text)
      const texts = parts.length > 1 && unwrap(parts.join('')) ? [parts.join('')] : parts
      for (const [index, text] of texts.entries()) lines.push({ text: text.trimEnd(), firstRow: start + index })
    }
    return lines.slice(0, lines.findLastIndex(({ text }) => text !== '') + 1)
  }

  text(unwrap: (line: string) => boolean): string {
    return this.lines(unwrap).reduce((whole, { text }) => `${whole}${text}\n`, '')
  }
}

/** A terminal emulator: it takes what a program writes, and knows what a person would see. */
export class Screen {
  /** Goes up with each change. */
  version = 0
  readonly #emulator: Xterm.Terminal
  #snapshot: Snapshot | undefined

  /** `reply` gets the answers to a program's questions, such as where the cursor is. */
  constructor({ columns, rows }: Size, reply: (text: string) => void) {
    // With `import`, Node would first scan the whole file for its exports.
    const { Terminal } = createRequire(import.meta.url)('@xterm/headless') as typeof Xterm
    const scrollback = Math.min(SCROLLBACK.rows, Math.floor(SCROLLBACK.cells / columns))
    this.#emulator = new Terminal({ cols: columns, rows, scrollback, allowProposedApi: true, logLevel: 'off' })
    this.#emulator.unicode.register(widths)
    this.#emulator.unicode.activeVersion = widths.version
    this.#emulator.onData((text) => text !== '' && reply(text))
  }

  get size(): Size {
    return { columns: this.#emulator.cols, rows: this.#emulator.rows }
  }

  get applicationMode(): boolean {
    return this.#emulator.modes.applicationCursorKeysMode
  }

  write(bytes: Uint8Array): void {
    // The emulator parses at once what follows a user's input, and queues all else. With no queue, the screen is
    // never out of date, and a program that prints for ever is held to our pace.
    this.#emulator.input('')
    this.#emulator.write(bytes)
    this.#changed()
  }

  resize({ columns, rows }: Size): void {
    this.#emulator.resize(columns, rows)
    this.#changed()
  }

  #changed(): void {
    this.version++
    this.#snapshot = undefined
  }

  snapshot(): Snapshot {
    const buffer = this.#emulator.buffer.active
    return (this.#snapshot ??= new Snapshot(
      Array.from({ length: buffer.length }, (_, y) => {
        const row = buffer.getLine(y)
        return { text: row?.translateToString(true) ?? '', isWrapped: row?.isWrapped ?? false }
      }),
    ))
  }

  *#cellsOf(y: number): Generator<Xterm.IBufferCell> {
    const row = this.#emulator.buffer.active.getLine(y)
    for (let x = 0; x < this.#emulator.cols; x++) {
      const cell = row?.getCell(x)
      if (cell?.getWidth()) yield cell
    }
  }

  /** The styles of each UTF-16 unit of the text that starts at row `y` and has this length. */
  stylesFrom(y: number, length: number): string[][] {
    const { rows } = this.snapshot()
    const styles: string[][] = []
    for (let row = y; styles.length < length && row < rows.length; row++) {
      const cells = [...this.#cellsOf(row)]
      const units = cells.flatMap((cell) => Array<string[]>(cell.getChars().length || 1).fill(styleNamesOf(cell)))
      styles.push(...units.slice(0, rows[row]?.text.length))
    }
    return styles
  }

  /** The rows that are in view, in a frame, with their colours as SGR codes. Blank last rows are left out. */
  frame(title: string): string {
    const { columns, rows } = this.size
    const top = this.#emulator.buffer.active.baseY
    const used = this.snapshot().rows.findLastIndex(({ text }) => text.trim() !== '') + 1 - top
    const body = Array.from({ length: Math.max(used, 1) }, (_, y) => `│${this.#paint(top + y)}│`)
    const heading = ` ${title}, ${columns}x${rows}${top > 0 ? ', scrolled' : ''} `
    return [`┌${`─${heading}`.padEnd(columns, '─')}┐`, ...body, `└${'─'.repeat(columns)}┘`].join('\n')
  }

  #paint(y: number): string {
    let [painted, last] = ['', '']
    for (const cell of this.#cellsOf(y)) {
      const codes = [...stylesOf(cell).values()].join(';')
      painted += (codes === last ? '' : `\x1b[0${codes && ';'}${codes}m`) + (cell.getChars() || ' ')
      last = codes
    }
    return last ? `${painted}\x1b[0m` : painted
  }
}
