import fs from 'node:fs'
import { sep, toNamespacedPath } from 'node:path'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { codeOf, ScriptError } from '../errors.ts'
import { isBusyError, statOf } from '../files.ts'
import { platform } from '../platform/index.ts'

const ENTRIES_BETWEEN_YIELDS = 500
const SLASH = Buffer.from(sep)
const RETRY_MS = 25
/** Giving a folder's block back may wait for the disk, which must not hold up other scripts. */
const rmdir = promisify(fs.rmdir)

/**
 * Removes a file or a tree. Links are never followed, and a missing path is fine. What is mounted in the tree is left
 * alone, and is an error once all else is gone. Node's own `rm` stops at a read-only folder, and is much slower.
 */
export async function removeTree(target: string): Promise<void> {
  for (const end = Date.now() + platform.busyFiles.wait; ; await sleep(RETRY_MS)) {
    const isLastTry = Date.now() >= end
    try {
      const busy = await removeOnce(target)
      if (busy.length === 0) return
      if (isLastTry) throw new ScriptError('broken', `cannot remove ${busy.join(', ')}: ${platform.busyFiles.reason}`)
    } catch (error) {
      if (isLastTry || !isBusyError(error)) throw error
    }
  }
}

/** Removes the directory of a runner that has died, and those of `listed` that are files. The rest may be meant to stay. */
export async function removeLeftovers(directory: string, listed: string[]): Promise<void> {
  for (const file of listed) if (statOf(file)?.isFile()) await removeTree(file)
  await removeTree(directory)
}

/** Gives the paths that were busy. */
async function removeOnce(target: string): Promise<string[]> {
  const busy: string[] = []
  let count = 0
  // Paths are bytes here, since a name need not be valid UTF-8.
  const remove = async (path: Buffer, isDirectory: boolean): Promise<void> => {
    if (++count % ENTRIES_BETWEEN_YIELDS === 0) await setImmediate()
    try {
      if (!isDirectory) return fs.unlinkSync(path)
      if (await removeIfEmpty(path)) return
      if ((fs.lstatSync(path).mode & 0o700) !== 0o700) fs.chmodSync(path, 0o700)
      const known = busy.length
      for (const entry of fs.readdirSync(path, { withFileTypes: true, encoding: 'buffer' })) {
        await remove(Buffer.concat([path, SLASH, entry.name]), entry.isDirectory())
      }
      if (busy.length === known) await rmdir(path)
    } catch (error) {
      if (codeOf(error) === 'EBUSY') busy.push(path.toString())
      else if (codeOf(error) !== 'ENOENT') throw error
    }
  }
  const stats = fs.lstatSync(target, { throwIfNoEntry: false })
  if (stats) await remove(Buffer.from(toNamespacedPath(target)), stats.isDirectory())
  return busy
}

/** For a mount point this throws EBUSY, whatever is in it. A device number would not tell a bind mount. */
async function removeIfEmpty(directory: Buffer, mayBeReadOnly = true): Promise<boolean> {
  try {
    await rmdir(directory)
    return true
  } catch (error) {
    if (codeOf(error) === 'ENOTEMPTY' || codeOf(error) === 'EEXIST') return false
    if (codeOf(error) !== 'EPERM' || !mayBeReadOnly) throw error
    // Windows refuses to remove a folder that is itself read-only.
    fs.chmodSync(directory, 0o700)
    return removeIfEmpty(directory, false)
  }
}
