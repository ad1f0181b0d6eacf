import fs from 'node:fs'
import path from 'node:path'
import { withNoEol, withoutNoEol } from '@testscript/checks'
import { type FailureDetails, ScriptError } from '@testscript/runtime/errors'
import { isWithin, readRegularFile, statOf } from '@testscript/runtime/files'
import { editBytes } from '@testscript/runtime/format'
import { isBinary } from '@testscript/runtime/text'
import type { TxtarScript } from '../script.ts'
import { type Builtins, usageError } from './builtin.ts'
import { asSection, findMismatch } from './compare.ts'
import { readFlags, type Words } from './flags.ts'

const EMPTY = Buffer.alloc(0)
const MOST_LISTED = 20
const TREE_USAGE = '[-exclude=GLOB]… [dir]'
const CMPDIR_USAGE = '[-match] [-exclude=GLOB]… dir want'

const readTree = (args: string[]): Words => readFlags('tree', TREE_USAGE, args, [0, 1])

function readCmpdir(args: string[]): Words {
  const words = readFlags('cmpdir', CMPDIR_USAGE, args, [2, 2])
  const [dir = '', want = ''] = words.operands
  if (path.resolve(dir) === path.resolve(want)) throw usageError(`comparing ${dir} with itself cannot fail`)
  return words
}

/** The files and links under a folder, by their paths from it, in order. Links are not followed. */
async function listFiles(
  script: TxtarScript,
  dir: string,
  { flags }: Words,
  without?: string,
): Promise<Map<string, fs.Dirent>> {
  const top = path.resolve(script.resolve(dir))
  const stats = statOf(top)
  if (!stats?.isDirectory())
    throw new ScriptError('failed', `${dir} ${stats ? 'is not a directory' : 'does not exist'}`)
  // As in .gitignore, a glob with no slash goes for a name at any depth.
  const globs = flags.get('exclude')?.map((glob) =>
    glob
      .replace(/\/$/, '')
      .replace(/^[^/]+$/, '**/$&')
      .replace(/^\.?\//, ''),
  )
  const isExcluded = globs && (await import('picomatch')).default(globs, { dot: true })
  const skipped = [path.join(script.workDir, '.tmp'), without]
  const found: [string, fs.Dirent][] = []
  const folders = ['']
  for (const folder of folders) {
    script.run.scope.deadline.check()
    script.signal.throwIfAborted()
    for (const entry of fs.readdirSync(path.join(top, folder), { withFileTypes: true })) {
      const name = folder + entry.name
      if (isExcluded?.(name)) continue
      if (!entry.isDirectory()) found.push([name, entry])
      else if (!skipped.includes(path.join(top, name))) folders.push(`${name}/`)
    }
  }
  return new Map(found.sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** A link is written as its target, since a section cannot be one. */
function contentOf(folder: string, name: string, entry: fs.Dirent | undefined): Buffer | undefined {
  const file = path.join(folder, name)
  if (!entry?.isSymbolicLink()) return entry && readRegularFile(file)
  return Buffer.from(`[link to ${fs.readlinkSync(file).replaceAll(path.sep, '/')}]\n`)
}

interface FileDifference {
  name: string
  kind: 'missing' | 'extra' | 'different'
  sides: FailureDetails
  /** What the section should hold. */
  content: Buffer | undefined
}

function compareFile(
  script: TxtarScript,
  { flags }: Words,
  actual: Buffer | undefined,
  expected: Buffer | undefined,
): Omit<FileDifference, 'name'> | undefined {
  if (!actual) return { kind: 'missing', sides: { actual: EMPTY, expected }, content: undefined }
  if (expected?.equals(actual)) return undefined
  const kind = expected ? 'different' : 'extra'
  if (flags.has('match') && !isBinary(actual)) {
    const refit = findMismatch(script, actual, expected ?? EMPTY)
    if (!refit && expected) return undefined
    const [content, shown, wanted] = [refit?.updated, refit?.actual, refit?.expected].map((text) =>
      Buffer.from(text ?? '', 'latin1'),
    )
    return { kind, sides: { actual: shown, expected: wanted }, content }
  }
  const content = script.dialect.dropsFinalNewline ? asSection(script, actual, EMPTY) : editBytes(actual, withNoEol)
  if (expected && (content.equals(expected) || editBytes(expected, withoutNoEol).equals(actual))) return undefined
  return { kind, sides: { actual: content, expected: expected ?? EMPTY }, content }
}

async function cmpdir(script: TxtarScript, args: string[]): Promise<void> {
  const words = readCmpdir(args)
  const [dir = '', want = ''] = words.operands
  const [dirPath = '', wantPath = ''] = [dir, want].map((each) => path.resolve(script.resolve(each)))
  if (dirPath === wantPath) throw usageError(`comparing ${dir} with itself cannot fail`)
  const { updates, sections } = script
  const given = await listFiles(script, dir, words, wantPath)
  const isNew = !statOf(wantPath)
  // In `cmpdir want out`, the folder is missing because the program did not make it.
  const isAllSections = (folder: string, names: Iterable<string>): boolean =>
    [...names].every((name) => sections.own.has(path.join(folder, name)))
  const mayBeReversed = isNew && !isWithin(script.expectedDir, wantPath) && isAllSections(dirPath, given.keys())
  if (isNew && (!updates.accepts(wantPath) || mayBeReversed)) {
    const advice = mayBeReversed ? `add an empty section under ${want}/ for -u to fill` : '-u makes its sections'
    throw new ScriptError(
      'failed',
      `${want} does not exist${script.negated ? '' : `; if it is what you expect, ${advice}`}`,
    )
  }
  const wanted = isNew ? new Map<string, fs.Dirent>() : await listFiles(script, want, words, dirPath)
  const differences = [...new Set([...given.keys(), ...wanted.keys()])].sort().flatMap((name) => {
    const sides = [contentOf(dirPath, name, given.get(name)), contentOf(wantPath, name, wanted.get(name))] as const
    const difference = compareFile(script, words, ...sides)
    return difference ? { ...difference, name } : []
  })
  if (script.negated) return differences.length > 0 ? undefined : script.fail(`${dir} and ${want} hold the same files`)
  if (differences.length === 0) return

  const isUpdatable = (isNew || wanted.size > 0) && isAllSections(wantPath, wanted.keys())
  if (
    !isUpdatable ||
    !differences.every(
      ({ name }) => sections.own.has(path.join(wantPath, name)) || updates.accepts(path.join(wantPath, name)),
    ) ||
    !script.run.updating
  )
    throw failure(`${dir} and ${want} differ:`, differences, updates.hintFor(wantPath))
  const after = sections.own.get(path.join(wantPath, [...wanted.keys()].at(-1) ?? ''))
  const withWildcards = words.flags.has('match') ? undefined : 'cmpdir -match'
  const { name: binary } = differences.find(({ content }) => content && isBinary(content)) ?? {}
  if (binary) script.usage(`cannot update ${want}: ${binary} is binary data; leave it out with -exclude=${binary}`)
  for (const { name, sides, content } of differences)
    updates.propose({ file: path.join(wantPath, name), source: name, content, sides, withWildcards, after })
}

/** Lists the files by how they differ. The diff is that of the first whose content does. */
function failure(headline: string, differences: FileDifference[], hint: string): ScriptError {
  const lines = (['missing', 'extra', 'different'] as const).flatMap((kind) => {
    const names = differences.filter((each) => each.kind === kind).map(({ name }) => `  ${kind}: ${name}`)
    return names.length > MOST_LISTED + 1
      ? [...names.slice(0, MOST_LISTED), `  and ${names.length - MOST_LISTED} more`]
      : names
  })
  const first = differences.find(({ kind }) => kind === 'different')
  const shown = first ? `\nThe diff is of ${first.name}.` : ''
  return new ScriptError('unmet', [headline, ...lines].join('\n') + shown + hint, first?.sides)
}

export const folderCommands: Builtins = {
  cmpdir: {
    usage: CMPDIR_USAGE,
    summary:
      'Checks that two folders have the same files with the same bytes. `-u` adds, rewrites and removes the ' +
      'sections under `want`. With `-match`, the expected files can contain the wildcards of `match`. `-exclude` ' +
      'leaves out files or folders on both sides.',
    example: 'mkdir out\nexec echo hi\ncp stdout out/a.txt\ncmpdir out want\n-- want/a.txt --\nhi',
    arity: [2, Infinity],
    negatable: true,
    paths: { from: -2, flags: [] },
    validate: readCmpdir,
    run: cmpdir,
  },
  tree: {
    usage: TREE_USAGE,
    summary:
      'Lists the files of a folder in `stdout`, sorted, one on each line, with `/` as the separator. The default is ' +
      'the current directory. `-exclude` leaves out files or folders.',
    example:
      'tree site\ncmp stdout want\n-- site/index.html --\n-- site/css/main.css --\n-- want --\ncss/main.css\nindex.html',
    arity: [0, Infinity],
    validate: readTree,
    async run(script, args) {
      const words = readTree(args)
      const files = await listFiles(script, words.operands[0] ?? '.', words)
      script.stdout = [...files.keys()].map((name) => `${name}\n`).join('')
      script.stdoutIsListing = true
    },
  },
}
