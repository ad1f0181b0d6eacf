import fs from 'node:fs'

/** Removes a file or a tree, read-only folders included. Links are never followed, and a missing path is fine. */
export async function removeTree(target: string): Promise<void> {
  try {
    await fs.promises.rm(target, { recursive: true, force: true })
  } catch {
    unlockFolders(Buffer.from(target))
    await fs.promises.rm(target, { recursive: true, force: true, maxRetries: 3, retryDelay: 20 })
  }
}

/** Paths are bytes here, since a name need not be valid UTF-8. */
function unlockFolders(target: Buffer): void {
  if (!fs.lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) return
  fs.chmodSync(target, 0o700)
  for (const name of fs.readdirSync(target, 'buffer')) unlockFolders(Buffer.concat([target, Buffer.from('/'), name]))
}
