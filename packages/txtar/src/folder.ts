import fs from 'node:fs'
import path from 'node:path'
import { messageOf } from '@testscript/runtime/errors'
import { readRegularFile, relativePath, withSlashes } from '@testscript/runtime/files'
import { linesOf, type Source } from '@testscript/runtime/format'
import { platform } from '@testscript/runtime/process'
import { expand, isBinary } from '@testscript/runtime/text'
import { formatArchive, hasMarkerLine, lineCounter, parseArchive, quoteLines, unquoteLines } from './archive.ts'
import type { Dialect } from './dialects/dialect.ts'
import { go } from './dialects/go.ts'
import { literalWords } from './line.ts'

// Between a folder and the sections of a script.

/** Heads the commands that `packFolder` writes. They run as part of the script, and `unpackArchive` obeys them too. */
const PREAMBLE = '# Restore what sections cannot hold.'
const LEFT_OUT = new Set(['.git', 'node_modules'])

function word(text: string): string {
  return /^[\w./+-]+$/.test(text) ? text : `'${text.replaceAll("'", "''")}'`
}

/** A folder as an archive, with `notes` on whatever is not exactly as it was. `output` is a file to leave out. */
export function packFolder(folder: string, output?: fs.Stats): { archive: Buffer; notes: string[] } {
  const files: { name: string; data: Buffer }[] = []
  const commands: string[] = []
  const notes: string[] = []
  const refusals: string[] = []
  const addFile = (name: string, stats: fs.Stats): void => {
    let data = readRegularFile(path.join(folder, name))
    if (isBinary(data)) return void refusals.push(`${name} is binary data`)
    if (data.length > 0 && data.at(-1) !== 10) notes.push(`${name} has no final newline, and gains one`)
    if (hasMarkerLine(data, go)) {
      data = quoteLines(data)
      commands.push(`unquote ${word(name)}`)
    }
    if (stats.mode & 0o111 || (stats.mode & 0o644) !== 0o644)
      commands.push(`chmod ${(stats.mode & 0o777).toString(8)} ${word(name)}`)
    files.push({ name: name.replaceAll('$', '$$$$'), data })
  }
  const visit = (name: string): void => {
    const file = path.join(folder, name)
    const stats = name === '' ? fs.statSync(file) : fs.lstatSync(file)
    const target = stats.isSymbolicLink() ? withSlashes(fs.readlinkSync(file)) : undefined
    if (stats.ino === output?.ino && stats.dev === output.dev) return
    if (LEFT_OUT.has(path.basename(name))) notes.push(`${name} is left out`)
    else if (name !== name.trim() || /\n/.test(name + target))
      refusals.push(`${JSON.stringify(name)} has a name that no line can hold`)
    else if (stats.isFile()) addFile(name, stats)
    else if (target !== undefined) {
      if (name.includes('/')) commands.push(`mkdir ${word(path.dirname(name))}`)
      commands.push(`symlink ${word(name)} -> ${word(target)}`)
    } else if (!stats.isDirectory()) refusals.push(`${name} is neither a file, a folder nor a link`)
    else {
      const children = fs.readdirSync(file).sort()
      if (children.length === 0 && name !== '') commands.push(`mkdir ${word(name)}`)
      for (const child of children) visit(path.posix.join(name, child))
    }
  }
  visit('')
  if (refusals.length > 0)
    throw new Error(`nothing was packed, since a script holds only text files:\n  ${refusals.join('\n  ')}`)
  const script = commands.length > 0 ? `${[PREAMBLE, ...commands].join('\n')}\n\n` : ''
  return { archive: formatArchive(Buffer.from(script), files), notes }
}

type Entry = { line: number } & ({ data: Buffer; mode?: number } | { link: string } | { folder: true })

/** Writes an archive's sections under `folder`, and returns how many. If any of them cannot be, none is written. */
export function unpackArchive(source: Source, folder: string, dialect: Dialect): number {
  const root = path.resolve(folder)
  const entries = readEntries(source, root, dialect)
  const refusals = [...entries].flatMap(([file, entry]) => {
    const reason = whyUnwritable(file, root, entries)
    return reason ? `${source.path}:${entry.line}: ${relativePath(root, file) || '.'} ${reason}` : []
  })
  if (refusals.length > 0) throw new Error(`nothing was unpacked:\n  ${refusals.join('\n  ')}`)
  if (entries.size === 0) throw new Error(`${source.path} has no sections`)
  writeEntries(entries)
  return [...entries.values()].filter((entry) => !('folder' in entry)).length
}

/** None of the files exists yet, so if the disk fills, all can be taken back. */
function writeEntries(entries: Map<string, Entry>): void {
  const made: string[] = []
  try {
    for (const [file, entry] of entries) {
      const folder = fs.mkdirSync('folder' in entry ? file : path.dirname(file), { recursive: true })
      if (folder !== undefined) made.push(folder)
      if ('folder' in entry) continue
      if ('link' in entry) platform.symlink(entry.link, file)
      else fs.writeFileSync(file, '', { flag: 'wx' })
      made.push(file)
      if ('data' in entry) fs.writeFileSync(file, entry.data)
      if ('data' in entry && entry.mode !== undefined) fs.chmodSync(file, entry.mode)
    }
  } catch (error) {
    for (const file of made) fs.rmSync(file, { recursive: true, force: true })
    throw new Error(`nothing was unpacked: ${messageOf(error)}`, { cause: error })
  }
}

function readEntries({ bytes }: Source, root: string, dialect: Dialect): Map<string, Entry> {
  const { script, sections } = parseArchive(bytes, dialect)
  const lineAt = lineCounter(bytes)
  const entries = new Map<string, Entry>()
  for (const { name, data, markerStart } of sections) {
    const expanded = expand(name, (variable) =>
      variable === 'WORK' ? root : variable === 'exe' ? '' : variable.length === 1 ? variable : `$${variable}`,
    )
    entries.set(path.resolve(root, expanded), { data, line: lineAt(markerStart) })
  }
  const lines = linesOf(script).map((line) => line.trimEnd())
  for (let line = lines.indexOf(PREAMBLE) + 2; line > 1 && lines[line - 1]; line++) {
    const [command, first = '', second = '', third = ''] = literalWords(lines[line - 1] ?? '', go).map(
      ({ text }) => text,
    )
    const file = path.resolve(root, command === 'chmod' ? second : first)
    const entry = entries.get(file)
    if (!entry && command === 'mkdir') entries.set(file, { folder: true, line })
    else if (!entry && command === 'symlink') entries.set(file, { link: third, line })
    else if (entry && 'data' in entry && command === 'unquote') entry.data = unquoteLines(entry.data)
    else if (entry && 'data' in entry && command === 'chmod') entry.mode = Number.parseInt(first, 8) & 0o777
  }
  return entries
}

function whyUnwritable(file: string, root: string, entries: Map<string, Entry>): string | undefined {
  if (!file.startsWith(path.join(root, path.sep))) return 'lies outside the target folder'
  const steps = path.relative(root, file).split(path.sep)
  for (let count = 1; count <= steps.length; count++) {
    const name = steps.slice(0, count).join('/')
    const existing = fs.lstatSync(path.join(root, name), { throwIfNoEntry: false })
    const planned = entries.get(path.join(root, name))
    if (planned && !('folder' in planned) && count === steps.length) return existing ? 'already exists' : undefined
    // A link could lead anywhere, so nothing is written through one.
    if ((existing && !existing.isDirectory()) || (planned && !('folder' in planned)))
      return `needs ${name} to be a folder, and not a link`
  }
  return undefined
}
