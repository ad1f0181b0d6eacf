import { crlfToLf } from '@testscript/runtime/format'
import { platform } from '@testscript/runtime/process'
import { valueOf } from '@testscript/runtime/text'
import { expandToken, splitConditions, type Token, TokenBuilder, unclosedQuote, type Word } from '../line.ts'
import type { Dialect } from './dialect.ts'
import { RS_COMMANDS } from './rs-commands.ts'
import { compileRust } from './rs-pattern.ts'
import type { Variables } from './rules.ts'

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', "'": "'", '"': '"' }

function unescape(text: string, quote?: string): string {
  return text.replace(/\\(.)/gs, (escape, next: string) =>
    next === '"' && quote === "'" ? escape : (ESCAPES[next] ?? escape),
  )
}

function quoteWord(word: string): string {
  if (/^[^\s'"\\$]+$/.test(word)) return word
  return `'${word.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}'`
}

/** The offset of the first character from `at` on that `ends` accepts and no backslash precedes. */
function scan(line: string, at: number, ends: (character: string) => boolean): number {
  let end = at
  while (end < line.length && !ends(line.charAt(end))) end += line[end] === '\\' ? 2 : 1
  return Math.min(end, line.length)
}

function tokenize(line: string): Token[] {
  const builder = new TokenBuilder()
  if (/^[ \t]*#/.test(line)) return []
  let at = 0
  for (const condition of line.matchAll(/([ \t]*)(\[[^\]]*\])/gy)) {
    builder.add(condition[2] ?? '', false, at + (condition[1]?.length ?? 0))
    builder.endWord()
    at += condition[0].length
  }
  while (at < line.length) {
    const first = line.charAt(at)
    if (' \t\r'.includes(first)) {
      builder.endWord()
      at++
    } else if (first === '"' || first === "'") {
      const end = scan(line, at + 1, (character) => character === first)
      if (end === line.length) throw unclosedQuote(at)
      builder.add(unescape(line.slice(at + 1, end), first), true, at)
      at = end + 1
    } else {
      const end = scan(line, at, (character) => ' \t\r"\''.includes(character))
      builder.add(unescape(line.slice(at, end)), false, at)
      at = end
    }
  }
  return builder.tokens
}

function expandText(text: string, variables: Variables): string {
  return text.replace(/\$(?:\$|\{([^{}]*)\}|(\w+))/g, (reference, braced?: string, bare?: string) => {
    const name = braced ?? bare
    return name === undefined ? '$' : (valueOf(name, (each) => variables.getAssigned(each)) ?? reference)
  })
}

function expandWords(tokens: Token[], variables: Variables): Word[] {
  const expand = (text: string): string => expandText(text, variables)
  const words = tokens.map((token) => expandToken(token, expand))
  const name = splitConditions(words).rest.find(({ text }) => text !== '!')
  if (name?.text !== 'stdout' && name?.text !== 'stderr') return words
  // The patterns of these two are expanded however they are quoted.
  const isArgument = (token: Token): boolean => token.column > name.token.column
  return words.map(({ token, text }) => ({
    token,
    text: isArgument(token) ? token.pieces.map((piece) => expand(piece.text)).join('') : text,
  }))
}

function sectionData(body: Buffer): Buffer {
  const data = crlfToLf(body)
  let last = data.length - 1
  while (last >= 0 && [9, 10, 32].includes(data[last] ?? 0)) last--
  if (last < 0) return data.subarray(0, 0)
  const lineEnd = data.indexOf(10, last)
  return lineEnd < 0 ? data : data.subarray(0, lineEnd)
}

/** The language of the Rust crate testscript-rs, without its defects. */
export const rs: Dialect = {
  markerName(line) {
    const text = line.trim()
    return text.startsWith('-- ') && text.endsWith(' --') ? text.slice(3, -3).trim() : undefined
  },
  sectionData,
  sectionBody: (data) => (data.length === 0 ? data : Buffer.concat([data, Buffer.from('\n')])),
  dropsFinalNewline: true,
  tokenize,
  quoteWord,
  expandWords,
  expandText,
  compile: compileRust,
  start({ scope }) {
    const WORK = scope.mkdir('work')
    return { workDir: WORK, cwd: WORK, inherits: 'all', defaults: { WORK } }
  },
  pathBase: 'workDir',
  negatesAnything: true,
  conditions: { mac: platform.name === 'darwin', debug: true, release: false },
  commands: RS_COMMANDS,
}
