import { pathToFileURL } from 'node:url'
import { statOf } from '@testscript/runtime/files'
import { includedPath, quoteWord } from '@testscript/txtar'
import {
  type CompletionItem,
  CompletionItemKind,
  type DocumentSymbol,
  type Hover,
  type Location,
  type Position,
  Range,
  SymbolKind,
} from 'vscode-languageserver/node.js'
import type { Project } from '../project/project.ts'
import { contextOf, type WordContext } from './context.ts'
import type { ScriptText, SectionLines } from './script.ts'
import { sectionTerm, type Term } from './vocabulary.ts'

/** Stands at the cursor while a line is taken apart. If it is in no word afterwards, the cursor is in a comment. */
const CURSOR = '\0'

export function complete(script: ScriptText, project: Project, { line, character }: Position): CompletionItem[] {
  const text = line < script.length ? script.lines[line] : undefined
  const words = text === undefined ? [] : script.wordsOf(text.slice(0, character) + CURSOR)
  const word = words.pop()
  if (!word?.text.endsWith(CURSOR)) return []
  const { skip, terms } = contextOf(script, project, line, words, word.text.slice(0, -1))
  const start = word.token.column - 1
  const isQuoted = /['"]/.test(text?.charAt(start) ?? '')
  // An editor closes a quote as it is opened, and the name brings its own.
  const end = character + Number(isQuoted && text?.[character] === text?.[start])
  const unique = new Map(terms.toReversed().map((term) => [term.name, term]))
  return [...unique.values()].reverse().map(({ name, kind, detail, markdown }) => {
    const isPath = kind === CompletionItemKind.File || kind === CompletionItemKind.Folder
    const [, variable = '', rest = name] = /^(\$\w+)(\/.*)$/s.exec(name) ?? []
    const written = isPath ? variable + quoteWord(rest, script.dialect) : name
    return {
      label: name,
      kind,
      detail,
      documentation: { kind: 'markdown', value: markdown },
      filterText: isQuoted ? text?.charAt(start) + word.text.slice(0, skip) + name : name,
      textEdit: isQuoted
        ? { range: Range.create(line, start, line, end), newText: word.text.slice(0, skip) + written }
        : { range: Range.create(line, start + skip, line, end), newText: written },
    }
  })
}

interface Meaning {
  range: Range
  term: Term | undefined
  sections: SectionLines[]
  /** Another file that the word stands for. */
  file: string | undefined
}

function meaningAt(script: ScriptText, project: Project, { line, character }: Position): Meaning | undefined {
  const found = script.wordAt(line, character)
  if (!found) return undefined
  const { word, before, start, end } = found
  const at = (typed: string): WordContext => contextOf(script, project, line, before, typed)
  // On the name of a flag it is the flag that is meant, and on its value, the value.
  const [flag] = /^-[\w-]+(?==)/.exec(word.text) ?? []
  const typed = flag && character < start + flag.length ? flag : word.text
  const { skip, terms, files, isInclude } = at(typed)
  const isCondition = typed.startsWith('[') && skip > 0
  const name = typed.slice(skip, isCondition && typed.endsWith(']') ? -1 : undefined)
  const named = (wanted: string): Term | undefined => terms.find((each) => each.name === wanted)
  const term = named(name) ?? named(`${name}=`) ?? (isCondition ? conditionWithSubject(typed, at) : undefined)
  const sections = term?.kind === CompletionItemKind.Variable ? [] : (files?.find(name) ?? [])
  const file = isInclude ? includedFile(() => includedPath(word.token, script.file, project.settings.root)) : term?.file
  return { range: Range.create(line, start, line, end), term, sections, file }
}

/** For `[env:CI]`, the term `env:`. */
function conditionWithSubject(typed: string, at: (typed: string) => WordContext): Term | undefined {
  const [, prefix] = /^\[!?(\w+:)/.exec(typed) ?? []
  return at('[').terms.find(({ name }) => name === prefix)
}

/** A path that `include` refuses leads nowhere, and `check` says why. */
function includedFile(resolve: () => string): string | undefined {
  try {
    return resolve()
  } catch {
    return undefined
  }
}

export function hover(script: ScriptText, project: Project, position: Position): Hover | null {
  const { range, term, sections: [section, other] = [] } = meaningAt(script, project, position) ?? {}
  const value = (term ?? (section && !other ? sectionTerm(section.name, section) : undefined))?.markdown
  return value === undefined ? null : { range, contents: { kind: 'markdown', value } }
}

/** `uri` is the script's own, as the editor writes it. */
export function define(script: ScriptText, project: Project, position: Position, uri: string): Location[] {
  const { sections = [], file } = meaningAt(script, project, position) ?? {}
  const locate = (target: string, line: number): Location => ({
    uri: target === script.file ? uri : pathToFileURL(target).href,
    range: Range.create(line, 0, line, 0),
  })
  if (file !== undefined) return statOf(file)?.isFile() ? [locate(file, 0)] : []
  return sections.map((section) => locate(section.file, section.marker))
}

/** The phases, each named by the first line of its comment, and then the sections. */
export function outline({ lines, length, sections }: ScriptText): DocumentSymbol[] {
  const symbol = (name: string, kind: SymbolKind, first: number, last: number): DocumentSymbol => {
    const upTo = (line: number): Range => Range.create(first, 0, line, lines[line]?.length ?? 0)
    return { name, kind, range: upTo(last), selectionRange: upTo(first) }
  }
  const titles = lines
    .slice(0, length)
    .map((line) => (/^#(?! ?[A-Z_]+(\(.*\))?:)/.test(line) ? line.replace(/^#+/, '').trim() : ''))
  const starts = titles.flatMap((title, line) => (title && !titles[line - 1] ? line : []))
  return [
    ...starts.map((line, index) =>
      symbol(titles[line] ?? '', SymbolKind.Event, line, (starts[index + 1] ?? length) - 1),
    ),
    ...sections.map(({ name, marker, last }) => symbol(name, SymbolKind.File, marker, last)),
  ]
}
