import path from 'node:path'
import { checkRecords } from '@testscript/checks'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import type { CheckContext, Source } from '@testscript/runtime/format'
import { lineCounter, type Section } from './archive.ts'
import { findCondition } from './conditions.ts'
import type { Dialect } from './dialects/dialect.ts'
import { resolveCall, type Vocabulary, warningsOf } from './dispatch.ts'
import { listChecks, nearMarker, parseDocument } from './document.ts'
import { includedPath, readIncluded } from './includes.ts'
import { literalWords, readCall, readCondition, splitConditions, type Word } from './line.ts'
import type { TxtarSettings } from './options.ts'
import { OTHER_FOLDER } from './sections.ts'
import { headerWarnings } from './shell-habits.ts'

/** Finds what would fail a script whatever its programs do. Words that hold variables are not checked. */
export async function checkScript(
  source: Source,
  dialect: Dialect,
  options: TxtarSettings,
  context: CheckContext,
): Promise<Problem[]> {
  const document = parseDocument(source, dialect, context.root)
  const { lines, sections, problems } = document
  const vocabulary = { ...context, dialect, requireExplicitExec: options.requireExplicitExec }
  for (const [index, text] of lines.entries()) {
    try {
      const warn = (message: string): void => void problems.push({ line: index + 1, message, warning: true })
      await checkLine(literalWords(text, dialect), vocabulary, warn, source.path)
    } catch (error) {
      problems.push({ line: index + 1, message: messageOf(error) })
    }
  }
  return [
    problems,
    headerWarnings(lines),
    checkRecords(source.path, listChecks(document, dialect)),
    checkSections(source, sections, options),
    nearMarker(source, sections) ?? [],
  ].flat()
}

function hasVariable({ token }: Word): boolean {
  return token.pieces.some(({ text, quoted }) => !quoted && /\$[\w{*#$@!?-]/.test(text))
}

async function checkLine(
  words: Word[],
  vocabulary: Vocabulary,
  warn: (message: string) => void,
  file: string,
): Promise<void> {
  if (words.length === 0) return
  const { dialect, extensions } = vocabulary
  const { conditions, rest } = splitConditions(words)
  for (const word of conditions) if (!hasVariable(word)) findCondition(readCondition(word).name, dialect, extensions)
  const call = readCall(rest)
  warningsOf(call, vocabulary).forEach(warn)
  if (hasVariable(call.name)) return
  const { builtin, args } = resolveCall(call, vocabulary)
  if (builtin === dialect.commands.get('include') && call.args[0])
    readIncluded(includedPath(call.args[0].token, file, vocabulary.root))
  if (!call.args.some(hasVariable)) await builtin?.validate?.(args, { negated: call.negated, dialect })
}

function checkSections({ bytes }: Source, sections: Section[], { requireUniqueNames }: TxtarSettings): Problem[] {
  const seen = new Set<string>()
  const lineAt = lineCounter(bytes)
  return sections.flatMap(({ name, markerStart }) => {
    const line = lineAt(markerStart)
    const file = path.resolve('/work', name.replace(/^\$(WORK|\{WORK\})(?=\/)/, '.').replace(OTHER_FOLDER, ''))
    const key = (OTHER_FOLDER.exec(name)?.[0] ?? '') + file
    const repeated = requireUniqueNames && seen.has(key)
    seen.add(key)
    if (repeated) return { line, message: `an earlier section is also called ${name}` }
    const outside = path.isAbsolute(name) || !file.startsWith(path.resolve('/work') + path.sep)
    return outside ? { line, message: `section ${name} lies outside the work directory` } : []
  })
}
