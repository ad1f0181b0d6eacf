import fs from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { codeOf, ScriptError } from '../errors.ts'

const ENTRIES_BETWEEN_YIELDS = 500
const SLASH = Buffer.from('/')

/**
 * Removes a file or a tree. Links are never followed, and a missing path is fine. What is mounted in the tree is left
 * alone, and is an error once all else is gone. Node's own `rm` stops at a read-only folder, and is much slower.
 */
export async function removeTree(target: string): Promise<void> {
  const mounts: string[] = []
  let count = 0
  // Paths are bytes here, since a name need not be valid UTF-8.
  const remove = async (path: Buffer, isDirectory: boolean): Promise<void> => {
    if (++count % ENTRIES_BETWEEN_YIELDS === 0) await setImmediate()
    try {
      if (!isDirectory) return fs.unlinkSync(path)
      if (removeIfEmpty(path)) return
      if ((fs.lstatSync(path).mode & 0o700) !== 0o700) fs.chmodSync(path, 0o700)
      const known = mounts.length
      for (const entry of fs.readdirSync(path, { withFileTypes: true, encoding: 'buffer' })) {
        await remove(Buffer.concat([path, SLASH, entry.name]), entry.isDirectory())
      }
      if (mounts.length === known) fs.rmdirSync(path)
    } catch (error) {
      if (codeOf(error) === 'EBUSY') mounts.push(path.toString())
      else if (codeOf(error) !== 'ENOENT') throw error
    }
  }
  const stats = fs.lstatSync(target, { throwIfNoEntry: false })
  if (stats) await remove(Buffer.from(target), stats.isDirectory())
  if (mounts.length > 0)
    throw new ScriptError('broken', `cannot remove ${mounts.join(', ')}: something is still mounted there`)
}

/** For a mount point this throws EBUSY, whatever is in it. A device number would not tell a bind mount. */
function removeIfEmpty(directory: Buffer): boolean {
  try {
    fs.rmdirSync(directory)
    return true
  } catch (error) {
    if (codeOf(error) === 'ENOTEMPTY' || codeOf(error) === 'EEXIST') return false
    throw error
  }
}
