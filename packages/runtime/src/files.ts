import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { codeOf, ScriptError } from './errors.ts'
import { platform } from './platform/index.ts'
import { statOf } from './stat.ts'

export { statOf }

/** The most that is read of a script or a file, and kept of one stream of a program. */
export const SIZE_LIMIT: number = 128 * 1024 * 1024
export const SIZE_LIMIT_TEXT = '128 MiB'

/** A script resolves its paths, which on Windows puts a folder before the device's name. */
export function isNullDevice(file: string): boolean {
  return file === platform.nullDevice || path.basename(file) === platform.nullDevice
}

/** Opens without blocking, since opening or using a FIFO or a terminal could wait for ever. */
function withFile<T>(file: string, flags: number, mode: number, use: (fd: number, stats: fs.Stats) => T): T {
  const fd = fs.openSync(
    isNullDevice(file) ? os.devNull : file,
    flags | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY,
    mode,
  )
  try {
    const stats = fs.fstatSync(fd)
    if (stats.isDirectory()) throw new ScriptError('failed', `${file} is a directory`)
    if (!stats.isFile() && !isNullDevice(file) && stats.rdev !== statOf(os.devNull)?.rdev) {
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
 * The libraries for this make one `write` call and ignore its count, so on a full disk they cut the file short:
 * https://github.com/fabiospampinato/atomically/pull/18
 */
export function replaceFile(file: string, data: string | Uint8Array): void {
  const old = statOf(file)
  const target = old ? fs.realpathSync(file) : file
  const draft = `${target}.${randomUUID().slice(0, 8)}`
  try {
    fs.writeFileSync(draft, data, { flag: 'wx', flush: true, mode: old && 0o600 })
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid)
    if (old) fs.chmodSync(draft, old.mode)
    renameWhenFree(draft, target)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

/** Whether the error may only mean that some program has the file open. */
export function isBusyError(error: unknown): boolean {
  return ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'].includes(codeOf(error) ?? '')
}

/** An editor or a virus scanner may have either file open for a moment. */
export function renameWhenFree(from: string, to: string): void {
  // This holds up the whole process, so it waits for less long than a removal does.
  for (const end = Date.now() + platform.busyFiles.wait / 5; ;) {
    try {
      return fs.renameSync(from, to)
    } catch (error) {
      if (!isBusyError(error) || Date.now() >= end) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
    }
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

/** A path as reports, scripts and Vitest write it on every system. An editor may give the drive in lower case. */
export function withSlashes(file: string): string {
  const slashed = file.replaceAll(path.sep, '/')
  return path.isAbsolute(file) ? slashed.charAt(0).toUpperCase() + slashed.slice(1) : slashed
}

/** The way from `directory` to `file`, with slashes. */
export function relativePath(directory: string, file: string): string {
  return withSlashes(path.relative(directory, file))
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
