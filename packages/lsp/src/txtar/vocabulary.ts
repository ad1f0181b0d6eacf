import path from 'node:path'
import { relativePath } from '@testscript/runtime/files'
import { encodeKey, KEY_NAMES } from '@testscript/runtime/terminal'
import { type Builtin, builtinConditions } from '@testscript/txtar'
import { CompletionItemKind } from 'vscode-languageserver/node.js'
import type { Project } from '../project/project.ts'
import type { SectionLines } from './script.ts'
import { previewOf } from './sections.ts'
import { describeCommand, describeFlag, fenced, flagsOf } from './usage.ts'

/** Something that a word can be. Completion lists these, and hover looks one up. */
export interface Term {
  name: string
  kind: CompletionItemKind
  /** A few words, for the list. */
  detail: string
  markdown: string
  /** The file that defines it. */
  file?: string | undefined
}

function term(name: string, kind: CompletionItemKind, detail: string, markdown: string, file?: string): Term {
  return { name, kind, detail, markdown, file }
}

export function programTerms({ settings }: Project): Term[] {
  return Object.entries(settings.bin).map(([name, { entry }]) => {
    const file = relativePath(settings.root, entry)
    return term(
      name,
      CompletionItemKind.Module,
      file,
      `A program of the \`bin\` option:\n\n${fenced(file, 'text')}`,
      entry,
    )
  })
}

/** Where two have one name, the first is the one that runs. */
export function commandTerms(project: Project, negated: boolean): Term[] {
  const { settings, context, dialect } = project
  const own = [...context.extensions.commands.keys()].map((name) =>
    term(name, CompletionItemKind.Function, 'custom command', 'A command of the setup module.', settings.setup),
  )
  const builtins = [...dialect.commands]
    .filter(([, { negatable }]) => !negated || negatable || dialect.negatesAnything)
    .map(([name, each]) => term(name, CompletionItemKind.Keyword, each.usage, describeCommand(name, each)))
  return [...own, ...(settings.formats.txtar?.requireExplicitExec ? [] : programTerms(project)), ...builtins]
}

export function flagTerms(command: string, builtin: Builtin): Term[] {
  return flagsOf(builtin).map((flag) => {
    const name = flag.value === undefined ? flag.name : `${flag.name}=`
    return term(name, CompletionItemKind.Property, flag.value ?? '', describeFlag(command, builtin, flag))
  })
}

export function conditionTerms({ settings, context, dialect }: Project): Term[] {
  const own = [...context.extensions.conditions].map(([name, value]) =>
    typeof value === 'boolean'
      ? conditionTerm(name, `The \`conditions\` option makes it ${value}.`)
      : { ...conditionTerm(name, 'A condition of the setup module.'), file: settings.setup },
  )
  return [...own, ...[...builtinConditions(dialect)].map(([name, summary]) => conditionTerm(name, summary))]
}

function conditionTerm(name: string, summary: string): Term {
  return term(name, CompletionItemKind.Constant, 'condition', summary)
}

export function keyTerms(typed: string): Term[] {
  return [...KEY_NAMES, 'ctrl-c', 'ctrl-d', typed].flatMap((name) => {
    try {
      const sent = fenced(JSON.stringify(encodeKey(name)).replaceAll('\x7f', '\\u007f'), 'json')
      return term(name, CompletionItemKind.EnumMember, 'key', `A key. The terminal sends:\n\n${sent}`)
    } catch {
      // What has been typed is no key yet.
      return []
    }
  })
}

/** The sources that these commands fill. */
export function sourceTerms(commands: [string, Builtin][]): Term[] {
  return commands.flatMap(([command, { sources = [] }]) =>
    sources.map((name) => term(name, CompletionItemKind.Variable, 'source', `A source, which \`${command}\` fills.`)),
  )
}

export function sectionTerm(name: string, section: SectionLines): Term {
  const language = /^\.(\w+)$/.exec(path.extname(name))?.[1] ?? 'text'
  return term(name, CompletionItemKind.File, 'section', fenced(previewOf(section), language))
}

export function folderTerm(name: string): Term {
  return term(name, CompletionItemKind.Folder, 'folder', 'A folder of sections.')
}

export function fixedTerm(name: string, command: string, builtin: Builtin): Term {
  return term(name, CompletionItemKind.EnumMember, '', describeCommand(command, builtin))
}
