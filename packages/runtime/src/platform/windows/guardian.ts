// Waits for the end of descriptor 3, which comes when a runner dies in whatever way, and then removes that runner's files.
// Windows itself kills the runner's programs, since they are in job objects.
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { readLedger } from '../../cleanup/ledger.ts'
import { removeLeftovers } from '../../cleanup/remove.ts'
import { spawnDetached } from '../../process/spawn.ts'

const [self = '', directory = '', isOrphan] = process.argv.slice(1)
if (isOrphan) {
  await once(process.stdin.resume(), 'end').catch(() => {})
  await removeLeftovers(directory, readLedger(fs.readFileSync(path.join(directory, 'ledger'), 'utf8')).directories)
} else {
  // An orphan is not taken along when somebody kills a whole tree of processes, as `taskkill /T` does.
  const command = { file: process.execPath, args: [self, directory, 'orphan'], cwd: process.cwd(), env: {} }
  spawnDetached(command, [3, 'ignore', 'ignore']).child.unref()
}
