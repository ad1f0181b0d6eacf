import { type Dialect, lineCounter, literalWords, parseArchive, splitConditions, type Word } from '@testscript/txtar'

/** A section, by its lines, which count from 0. */
export interface SectionLines {
  name: string
  file: string
  marker: number
  last: number
  data: Buffer
}

/** A line, taken apart as far as it has been typed. */
export interface Parts {
  conditions: Word[]
  negated: boolean
  name: Word | undefined
  args: Word[]
}

/** The text of a `.txtar` file, which may be half written. Only LF ends a line, as when it runs. */
export class ScriptText {
  readonly file: string
  readonly bytes: Buffer
  readonly dialect: Dialect
  /** All of the file's lines, without their ends. */
  readonly lines: string[]
  readonly sections: SectionLines[]
  /** How many lines come before the first section. */
  readonly length: number

  constructor(file: string, text: string, dialect: Dialect) {
    this.file = file
    this.dialect = dialect
    this.bytes = Buffer.from(text)
    // A blank keeps the columns after a byte-order mark as the editor counts them.
    this.lines = text.replace(/^\uFEFF/, ' ').split(/\r?\n/)
    const lineAt = lineCounter(this.bytes)
    this.sections = parseArchive(this.bytes, dialect).sections.map(({ name, data, markerStart, end }) => ({
      name,
      file,
      data,
      marker: lineAt(markerStart) - 1,
      last: lineAt(end - 1) - 1,
    }))
    this.length = this.sections[0]?.marker ?? this.lines.length
  }

  /** The words of some text. A quote that is still open ends with it. */
  wordsOf(text: string): Word[] {
    for (const quote of ['', "'", '"']) {
      try {
        return literalWords(text + quote, this.dialect)
      } catch {
        // The next quote may be the one that is open.
      }
    }
    return []
  }

  /** The lines before `end` that hold a command. `mention` is text that they must have, to save reading the others. */
  calls(end: number, mention: RegExp): Parts[] {
    const lines = this.lines.slice(0, Math.min(end, this.length)).filter((line) => mention.test(line))
    return lines.map((line) => partsOf(this.wordsOf(line)))
  }

  /** The word that a column touches, with its columns, and the words before it. */
  wordAt(line: number, column: number): { word: Word; start: number; end: number; before: Word[] } | undefined {
    const text = line < this.length ? (this.lines[line] ?? '') : ''
    const words = this.wordsOf(text)
    const index = words.findLastIndex(({ token }) => token.column - 1 <= column)
    const word = words[index]
    if (!word) return undefined
    const start = word.token.column - 1
    // Quotes and escapes make a word longer than its text, so it ends at the first break that leaves it whole.
    const breaks = /[ \t#]|$/g
    breaks.lastIndex = start + word.text.length
    const isWhole = ({ index: at }: RegExpExecArray): boolean => this.#isOneWord(text.slice(start, at), word)
    let end = text.length
    for (const each of text.matchAll(breaks)) {
      if (!isWhole(each)) continue
      end = each.index
      break
    }
    return column <= end ? { word, start, end, before: words.slice(0, index) } : undefined
  }

  #isOneWord(typed: string, word: Word): boolean {
    try {
      return literalWords(typed, this.dialect)[0]?.text === word.text
    } catch {
      return false
    }
  }
}

export function partsOf(words: Word[]): Parts {
  const { conditions, rest } = splitConditions(words)
  const negated = rest[0]?.text === '!'
  const [name, ...args] = rest.slice(negated ? 1 : 0)
  return { conditions, negated, name, args }
}
