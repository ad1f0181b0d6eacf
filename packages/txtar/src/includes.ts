import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { linesOf, parseHeader, readSource, type Source } from '@testscript/runtime/format'
import { expand } from '@testscript/runtime/text'
import { parseArchive } from './archive.ts'
import type { DialectRules } from './dialects/rules.ts'
import { expandToken, literalWords, readCall, splitConditions, type Token } from './line.ts'

// Discovery, watch mode and tiers must know what a script includes without running it.

export const ONLY_KNOWN_PATHS = 'include takes a path from this file or from $PROJECT_ROOT, and no other variable'

/** The file that an `include` line of `from` names. Its word may hold only the variables that are known beforehand. */
export function includedPath(word: Token, from: string, root: string): string {
  const lookup = (name: string): string => {
    const value = new Map([
      ['PROJECT_ROOT', root],
      ['SCRIPT_DIR', path.dirname(from)],
      ['/', path.sep],
      ['$', '$'],
    ]).get(name)
    if (value !== undefined) return value
    throw new ScriptError('broken', ONLY_KNOWN_PATHS)
  }
  return path.resolve(path.dirname(from), expandToken(word, (text) => expand(text, lookup)).text)
}

/** The files that a script's own lines include, whatever their conditions, and whether or not they exist. */
function directIncludes({ path: file, bytes }: Source, dialect: DialectRules, root: string): string[] {
  if (!bytes.includes('include')) return []
  return linesOf(parseArchive(bytes, dialect).script).flatMap((line) => {
    try {
      const words = line.includes('include') ? literalWords(line, dialect) : []
      const { name, args } = readCall(splitConditions(words).rest)
      return name.text === 'include' && args[0] ? includedPath(args[0].token, file, root) : []
    } catch {
      // The line fails if it is reached.
      return []
    }
  })
}

/** All that a script includes, directly or not, by path. One that cannot be read has no source. */
export function allIncludes(source: Source, dialect: DialectRules, root: string): Map<string, Source | undefined> {
  const found = new Map<string, Source | undefined>()
  const pending = [source]
  for (const each of pending) {
    for (const file of directIncludes(each, dialect, root)) {
      if (found.has(file) || file === source.path) continue
      const included = readIfPossible(file)
      found.set(file, included)
      if (included) pending.push(included)
    }
  }
  return found
}

function readIfPossible(file: string): Source | undefined {
  try {
    return statOf(file)?.isFile() ? readSource(file) : undefined
  } catch {
    return undefined
  }
}

export function readIncluded(file: string): Source {
  if (!statOf(file)) throw new ScriptError('broken', `cannot include ${file}: there is no such file`)
  return readSource(file)
}

/** Those of `files` that another of them includes, and that are no tests in their own right. */
export function onlyIncluded(files: string[], dialect: DialectRules, root: string): string[] {
  const includes = new Map<string, string[]>()
  for (const file of files) {
    const source = readIfPossible(file)
    includes.set(file, source ? [...allIncludes(source, dialect, root).keys()] : [])
  }
  const isNamed = (file: string): boolean =>
    linesOf(parseArchive(readIncluded(file).bytes, dialect).script).some(
      (line) => parseHeader(line, 0)?.name === 'DESCRIPTION',
    )
  // Scripts that include one another stay, so that they fail and say why.
  const included = [...includes].flatMap(([file, others]) =>
    others.filter((other) => includes.get(other)?.includes(file) === false),
  )
  return [...new Set(included)].filter((file) => readIfPossible(file) && !isNamed(file))
}
