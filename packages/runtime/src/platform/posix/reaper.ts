// The program that the guardian runs when a runner has died in the middle of a case. The ledger is its input.
import fs from 'node:fs'
import { readLedger } from '../../cleanup/ledger.ts'
import { removeLeftovers } from '../../cleanup/remove.ts'
import { reap as reapOnLinux } from '../linux/processes.ts'
import { reap as reapOnMacos } from '../macos/processes.ts'

const [directory, system] = process.argv.slice(2)
if (directory) {
  const leftovers = readLedger(fs.readFileSync(0, 'utf8'))
  await (system === 'linux' ? reapOnLinux : reapOnMacos)(directory, leftovers)
  await removeLeftovers(directory, leftovers.directories)
}
