// The program that the guardian runs when a worker has died in the middle of a case.
import { readLedger } from './ledger.ts'
import { removeTree } from './remove.ts'
import { sweep } from './sweep.ts'

const [directory] = process.argv.slice(2)
if (directory) {
  await sweep({ ...readLedger(directory), isOwnPipe: (file) => file.startsWith(`${directory}/pipe`) })
  await removeTree(directory)
}
