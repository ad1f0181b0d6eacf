import fs from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { codeOf } from '../errors.ts'

const ENTRIES_BETWEEN_YIELDS = 500
const SLASH = Buffer.from('/')

/**
 * Removes a file or a tree. Links are never followed, and a missing path is fine. Node's own `rm` stops at a read-only
 * folder, and takes a tenth of a small script's time in trips to its thread pool.
 */
export async function removeTree(target: string): Promise<void> {
  let count = 0
  // Paths are bytes here, since a name need not be valid UTF-8.
  const remove = async (path: Buffer, isDirectory: boolean): Promise<void> => {
    if (++count % ENTRIES_BETWEEN_YIELDS === 0) await setImmediate()
    try {
      if (!isDirectory) return fs.unlinkSync(path)
      if ((fs.lstatSync(path).mode & 0o700) !== 0o700) fs.chmodSync(path, 0o700)
      for (const entry of fs.readdirSync(path, { withFileTypes: true, encoding: 'buffer' })) {
        await remove(Buffer.concat([path, SLASH, entry.name]), entry.isDirectory())
      }
      fs.rmdirSync(path)
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error
    }
  }
  const stats = fs.lstatSync(target, { throwIfNoEntry: false })
  if (stats) await remove(Buffer.from(target), stats.isDirectory())
}
