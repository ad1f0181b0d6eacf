import path from 'node:path'
import { platform } from '@testscript/runtime/process'
import { expand } from '@testscript/runtime/text'
import { scriptName, withFinalNewline } from '../archive.ts'
import { BUILTINS } from '../commands/table.ts'
import { expandToken, type Token, TokenBuilder, unclosedQuote } from '../line.ts'
import { compileRe2 } from '../pattern.ts'
import type { Dialect } from './dialect.ts'

function tokenize(line: string): Token[] {
  const builder = new TokenBuilder()
  const bare = /[^ \t\r#']+/y
  let at = 0
  while (at < line.length && line[at] !== '#') {
    bare.lastIndex = at
    if (bare.test(line)) {
      builder.add(line.slice(at, bare.lastIndex), false, at)
      at = bare.lastIndex
    } else if (line[at] === "'") {
      let end = line.indexOf("'", at + 1)
      while (end >= 0 && line[end + 1] === "'") end = line.indexOf("'", end + 2)
      if (end < 0) throw unclosedQuote(at)
      builder.add(line.slice(at + 1, end).replaceAll("''", "'"), true, at)
      at = end + 1
    } else {
      builder.endWord()
      at++
    }
  }
  if (at < line.length) builder.cutWord()
  return builder.tokens
}

function startsWithDoubleQuote({ pieces: [first] }: Token): boolean {
  return first !== undefined && !first.quoted && first.text.startsWith('"')
}

function hasNewlineEscape({ pieces }: Token): boolean {
  return pieces.some(({ text, quoted }) => (quoted ? text.endsWith('\\n') : text.includes('\\n')))
}

const OTHER_DIALECT = "if this script was written for testscript-rs, set dialect: 'rs' (--dialect rs)"

/** The language of Go's testscript. */
export const go: Dialect = {
  markerName(line) {
    const text = line.endsWith('\r') ? line.slice(0, -1) : line
    return text.startsWith('-- ') && text.endsWith(' --') ? text.slice(3, -3).trim() : undefined
  },
  sectionData: withFinalNewline,
  sectionBody: (data) => data,
  dropsFinalNewline: false,
  tokenize,
  expandWords: (tokens, variables) =>
    tokens.map((token) => expandToken(token, (text) => go.expandText(text, variables))),
  expandText: (text, variables) => (text.includes('$') ? expand(text, (name) => variables.getEnv(name)) : text),
  compile: (pattern) => compileRe2(pattern, 'm'),
  start({ scope, at }) {
    // Named as in Go, since suites have come to depend on it. Kept short and plain, for sockets and shell lines.
    const folder = `script-${scriptName(at.file)
      .replace(/[^\w.-]/g, '_')
      .slice(0, 64)}`
    const TMPDIR = scope.mkdir(`${folder}/.tmp`)
    const WORK = path.dirname(TMPDIR)
    return {
      workDir: WORK,
      cwd: WORK,
      inherits: ['GOCOVERDIR', 'GORACE'],
      defaults: {
        WORK,
        TMPDIR,
        devnull: platform.nullDevice,
        '/': path.sep,
        ':': path.delimiter,
        $: '$',
        exe: platform.executableSuffix,
        GOTRACEBACK: 'system',
      },
    }
  },
  pathBase: 'cwd',
  negatesAnything: false,
  conditions: {},
  commands: BUILTINS,
  hint(tokens) {
    if (tokens.some(startsWithDoubleQuote)) return `only single quotes group words here; ${OTHER_DIALECT}`
    return tokens.some(hasNewlineEscape)
      ? `here \\n is a newline only to a pattern, and must match; ${OTHER_DIALECT}`
      : undefined
  },
  warnOfNegated: (pattern) =>
    startsWithDoubleQuote(pattern) && pattern.pieces.at(-1)?.text.endsWith('"')
      ? `the double quotes are part of this negated pattern, so it passes unless they are printed too; use single quotes or, ${OTHER_DIALECT}`
      : undefined,
}
