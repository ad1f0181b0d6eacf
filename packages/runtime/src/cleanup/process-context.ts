import fs from 'node:fs'
import path from 'node:path'
import { platform, type Supervisor } from '../platform/index.ts'
import { Ledger } from './ledger.ts'

/** What all the cases of one process share: a private temporary directory, and a guardian that outlives the process. */
class ProcessContext {
  readonly directory: string
  readonly ledger: Ledger
  readonly supervisor: Supervisor
  #count = 0

  constructor() {
    this.directory = makeTemporaryDirectory('testscript-')
    this.ledger = new Ledger(this.directory)
    this.supervisor = platform.supervise(this.directory, this.ledger)
    // A worker whose Vitest was killed would otherwise live on, and its scripts with it.
    if (process.connected) process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  }

  /** A new, empty directory that is removed when this process ends, if not before. */
  makeDirectory(): string {
    const directory = path.join(this.directory, String(++this.#count))
    fs.mkdirSync(directory)
    return directory
  }
}

export function makeTemporaryDirectory(prefix: string): string {
  return fs.mkdtempSync(path.join(platform.temporaryFolder(), prefix))
}

let current: ProcessContext | undefined

/** There is one for each process, since it is the process's death that it guards against. */
export function processContext(): ProcessContext {
  return (current ??= new ProcessContext())
}
