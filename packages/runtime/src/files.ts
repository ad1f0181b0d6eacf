import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { ScriptError } from './errors.ts'

/** The most that is read of a script or a file, and kept of one stream of a program. */
export const SIZE_LIMIT: number = 128 * 1024 * 1024
export const SIZE_LIMIT_TEXT = '128 MiB'

/** Opens without blocking, since opening or using a FIFO or a terminal could wait for ever. */
function withFile<T>(file: string, flags: number, mode: number, use: (fd: number, stats: fs.Stats) => T): T {
  const fd = fs.openSync(file, flags | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY, mode)
  try {
    const stats = fs.fstatSync(fd)
    if (stats.isDirectory()) throw new ScriptError('failed', `${file} is a directory`)
    if (!stats.isFile() && stats.rdev !== fs.statSync('/dev/null').rdev) {
      throw new ScriptError('failed', `${file} is ${stats.isFIFO() ? 'a FIFO' : 'a device'}, not a regular file`)
    }
    return use(fd, stats)
  } finally {
    fs.closeSync(fd)
  }
}

/** Reads a file that a script names. Refuses what could block or never end. */
export function readRegularFile(file: string): Buffer {
  return withFile(file, fs.constants.O_RDONLY, 0, (fd, stats) => {
    if (stats.size > SIZE_LIMIT) throw new ScriptError('broken', `${file} is over the limit of ${SIZE_LIMIT_TEXT}`)
    return fs.readFileSync(fd)
  })
}

/** Writes a file that a script names. `mode` counts only for a new file. */
export function writeRegularFile(file: string, data: string | Uint8Array, mode = 0o666): void {
  const { O_WRONLY, O_CREAT, O_TRUNC } = fs.constants
  withFile(file, O_WRONLY | O_CREAT | O_TRUNC, mode, (fd) => fs.writeFileSync(fd, data))
}

/**
 * Creates or replaces one of the user's files, so that it is whole or untouched. A link, the mode and the owner stay.
 * The libraries for this make one `write` call and ignore its count, so on a full disk they cut the file short.
 */
export function replaceFile(file: string, data: string | Uint8Array): void {
  const old = statOf(file)
  const target = old ? fs.realpathSync(file) : file
  const draft = `${target}.${randomUUID().slice(0, 8)}`
  try {
    fs.writeFileSync(draft, data, { flag: 'wx', flush: true, mode: old && 0o600 })
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid)
    if (old) fs.chmodSync(draft, old.mode)
    fs.renameSync(draft, target)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

/** Follows links. Nothing if the path leads nowhere, for whatever reason. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false })
    // Node's realpath, which `import` uses, stops following links while the last thing statted was one of these.
    if (stats?.isFIFO() || stats?.isSocket()) fs.statSync('/')
    return stats
  } catch {
    return undefined
  }
}

/** Makes a directory and its parents. Node 20's own `recursive` loops for ever where a parent refuses, as in `/proc`. */
export function makeDirectories(directory: string): void {
  if (statOf(directory)?.isDirectory()) return
  if (!statOf(path.dirname(directory))) makeDirectories(path.dirname(directory))
  try {
    fs.mkdirSync(directory)
  } catch (error) {
    // Somebody else may have just made it.
    if (!statOf(directory)?.isDirectory()) throw error
  }
}

/** A directory and all those above it, nearest first. */
export function ancestors(directory: string): string[] {
  const parent = path.dirname(directory)
  return parent === directory ? [directory] : [directory, ...ancestors(parent)]
}

/** Whether `file` is `directory` or lies somewhere in it. Both are absolute, and links are not followed. */
export function isWithin(directory: string, file: string): boolean {
  const relative = path.relative(directory, file)
  return relative.split(path.sep, 1)[0] !== '..' && !path.isAbsolute(relative)
}

/** The path with its links resolved, as far as it exists. */
export function realPathOf(file: string): string {
  const existing = ancestors(file).find((each) => statOf(each)) ?? file
  return path.join(fs.realpathSync(existing), path.relative(existing, file))
}
