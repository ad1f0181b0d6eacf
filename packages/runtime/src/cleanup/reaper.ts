// The program that the guardian runs when a worker has died in the middle of a case. The ledger is its input.
import fs from 'node:fs'
import { readLedger } from './ledger.ts'
import { removeTree } from './remove.ts'
import { sweep } from './sweep.ts'

const [directory] = process.argv.slice(2)
if (directory) {
  await sweep({ ...readLedger(fs.readFileSync(0, 'utf8')), isOwnPipe: (file) => file.startsWith(`${directory}/pipe`) })
  await removeTree(directory)
}
