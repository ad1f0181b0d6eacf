// The program that the guardian runs when a worker has died in the middle of a case. The ledger is its input.
import fs from 'node:fs'
import { statOf } from '../files.ts'
import { readLedger } from './ledger.ts'
import { ProcessTags } from './process-tag.ts'
import { removeTree } from './remove.ts'
import { sweep } from './sweep.ts'

const [directory] = process.argv.slice(2)
if (directory) {
  const tags = new ProcessTags(directory)
  const ledger = readLedger(fs.readFileSync(0, 'utf8'))
  await sweep({
    ...ledger,
    isOwnPipe: (file) => file.startsWith(`${directory}/pipe`),
    isTagged: (pid) => tags.has(pid),
  })
  for (const file of ledger.directories) if (statOf(file)?.isFile()) fs.rmSync(file)
  await removeTree(directory)
}
