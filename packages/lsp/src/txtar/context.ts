import { quoteRegExp } from '@testscript/runtime/text'
import type { Builtin, Word } from '@testscript/txtar'
import type { Project } from '../project/project.ts'
import { partsOf, type ScriptText } from './script.ts'
import { SectionFiles } from './sections.ts'
import { flagsOf, nextOperand } from './usage.ts'
import * as vocabulary from './vocabulary.ts'
import type { Term } from './vocabulary.ts'

/** The placeholders of usage lines that stand for a file, or for a folder. */
const FILE = /^(source|file|path|old|new|destination|target|arg)$/
const FOLDER = /^(source|path|old|new|destination|target|arg|dir|want)$/

/** What a word can be, given its place in a line. */
export interface WordContext {
  /** How many of the word's characters come before the name, as in `[!` or `-schema=`. */
  skip: number
  terms: Term[]
  /** Where the word may name a file: the sections. */
  files?: SectionFiles
  /** The line is an `include`, whose file is on the disk. */
  isInclude?: boolean
}

export function contextOf(
  script: ScriptText,
  project: Project,
  line: number,
  before: Word[],
  typed: string,
): WordContext {
  const { negated, name, args } = partsOf(before)
  const { dialect, context } = project
  if (!name) {
    if (negated || !typed.startsWith('[')) return { skip: 0, terms: vocabulary.commandTerms(project, negated) }
    const [prefix = '', exec] = /^\[!?(exec:)?/.exec(typed) ?? []
    return { skip: prefix.length, terms: exec ? vocabulary.programTerms(project) : vocabulary.conditionTerms(project) }
  }
  const isOwn = context.extensions.commands.has(name.text) || context.programs.has(name.text)
  const builtin = isOwn ? undefined : dialect.commands.get(name.text)
  const expecting = (placeholders: string[], skip = 0): WordContext => ({
    skip,
    ...termsFor(placeholders, script, project, line, typed),
  })
  if (!builtin) return expecting(['arg'], /^--?[\w-]+=/.exec(typed)?.[0].length)
  if (builtin === dialect.commands.get('include')) return { skip: 0, terms: [], isInclude: true }

  const flags = flagsOf(builtin)
  const flagOf = (text: string): (typeof flags)[number] | undefined =>
    flags.find((flag) => text === flag.name || text.startsWith(`${flag.name}=`))
  const words = args.map(({ text }) => text)
  const operands = words.filter((text) => !flagOf(text))
  // Flags come before the operands, but after a fixed first word, as in `format json -schema=…`.
  const takesFlags = operands.length <= (/^\w+\|/.test(builtin.usage) ? 1 : 0)
  if (takesFlags && typed.startsWith('-')) {
    const flag = flagOf(typed)
    const inValue = flag?.value && typed.length > flag.name.length
    if (inValue) return expecting([flag.value?.toLowerCase() ?? ''], flag.name.length + 1)
    const isUsed = (term: Term): boolean =>
      words.some((text) => flagOf(text) === flagOf(term.name) && !flagOf(text)?.repeats)
    return { skip: 0, terms: vocabulary.flagTerms(name.text, builtin).filter((term) => !isUsed(term)) }
  }
  const next = nextOperand(builtin, operands)
  const found = expecting(
    next.placeholders,
    next.placeholders.includes('arg') ? /^--?[\w-]+=/.exec(typed)?.[0].length : 0,
  )
  const fixed = next.words.map((word) => vocabulary.fixedTerm(word, name.text, builtin))
  return { ...found, terms: [...fixed, ...found.terms] }
}

function termsFor(
  placeholders: string[],
  script: ScriptText,
  project: Project,
  line: number,
  typed: string,
): Pick<WordContext, 'terms' | 'files'> {
  const has = (pattern: RegExp): boolean => placeholders.some((each) => pattern.test(each))
  const files = has(FILE) || has(FOLDER) ? new SectionFiles(script, line, project.settings.root) : undefined
  const terms = [
    has(/^program$/) ? vocabulary.programTerms(project) : [],
    has(/^key$/) ? vocabulary.keyTerms(typed) : [],
    has(/^source$/) ? vocabulary.sourceTerms(fillers(script, line)) : [],
    files && has(FILE) ? [...files.files].map(([name, section]) => vocabulary.sectionTerm(name, section)) : [],
    files && has(FOLDER) ? files.folders.map(vocabulary.folderTerm) : [],
  ].flat()
  // A program may be a section too, as in `exec ./tool`.
  return {
    terms,
    files:
      files ??
      (has(/^program$/) && typed.includes('/') ? new SectionFiles(script, line, project.settings.root) : undefined),
  }
}

/** The commands that have filled a source by this line. Any program counts as `exec`. */
function fillers(script: ScriptText, line: number): [string, Builtin][] {
  const all = [...script.dialect.commands].filter(([, { sources }]) => sources)
  const mention = new RegExp(all.flatMap(([name]) => (name === 'exec' ? [] : quoteRegExp(name))).join('|'))
  const used = new Set(script.calls(line, mention).map(({ name }) => name?.text))
  return all.filter(([name]) => name === 'exec' || used.has(name))
}
