import { ScriptError } from '@testscript/runtime/errors'

/** A word as it was typed: touching pieces, each inside quotes or not. */
export interface Token {
  pieces: { text: string; quoted: boolean }[]
  column: number
  /** A `#` that touches it has made a comment of the rest. */
  isCut?: boolean
}

/** A word after expansion. */
export interface Word {
  text: string
  token: Token
}

/** `[condition]… [!] name args…` */
export interface Line {
  conditions: Word[]
  /** All that follows the conditions. It is not looked at unless they hold. */
  rest: Word[]
}

export interface Call {
  negated: boolean
  name: Word
  args: Word[]
}

export function splitConditions(words: Word[]): Line {
  const count = words.findIndex(({ text }) => !(text.startsWith('[') && text.endsWith(']')))
  return count < 0 ? { conditions: words, rest: [] } : { conditions: words.slice(0, count), rest: words.slice(count) }
}

export function readCondition({ text }: Word): { name: string; wanted: boolean } {
  const inner = text.slice(1, -1).trim()
  return inner.startsWith('!') ? { name: inner.slice(1).trim(), wanted: false } : { name: inner, wanted: true }
}

export function readCall(rest: Word[]): Call {
  const negated = rest[0]?.text === '!'
  const [name, ...args] = negated ? rest.slice(1) : rest
  if (!name) throw new ScriptError('broken', `a command must follow ${negated ? '"!"' : 'a condition'}`)
  return { negated, name, args }
}

/** Joins the pieces of a word, passing each unquoted one through `expand` on its own. */
export function expandToken(token: Token, expand: (text: string) => string): Word {
  return { token, text: token.pieces.map(({ text, quoted }) => (quoted ? text : expand(text))).join('') }
}

/** The words of a line as they were typed, with no variable expanded. */
export function literalWords(line: string, dialect: { tokenize: (line: string) => Token[] }): Word[] {
  return dialect.tokenize(line).map((token) => expandToken(token, (text) => text))
}

/** Collects the tokens of one line. */
export class TokenBuilder {
  readonly tokens: Token[] = []
  #open: Token | undefined

  add(text: string, quoted: boolean, offset: number): void {
    if (!this.#open) this.tokens.push((this.#open = { pieces: [], column: offset + 1 }))
    this.#open.pieces.push({ text, quoted })
  }

  cutWord(): void {
    if (this.#open) this.#open.isCut = true
  }

  endWord(): void {
    this.#open = undefined
  }
}

export function unclosedQuote(offset: number): ScriptError {
  return new ScriptError('broken', `the quote in column ${offset + 1} is never closed`)
}
