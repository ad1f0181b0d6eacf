import fs from 'node:fs'
import path from 'node:path'

/** A process group by its id, or a scratch directory or file by its path. */
type Entry = number | string

/** What would need cleaning up if this process died now, kept on disk for the reaper. Empty when there is nothing. */
export class Ledger {
  readonly #fd: number
  readonly #open = new Set<Entry>()
  /** Windows cannot truncate a file that was opened for appending, so the end is kept here. */
  #length = 0

  constructor(directory: string) {
    this.#fd = fs.openSync(path.join(directory, 'ledger'), 'w')
  }

  has(entry: Entry): boolean {
    return this.#open.has(entry)
  }

  add(entry: Entry): void {
    this.#open.add(entry)
    this.#append('+', entry)
  }

  delete(entry: Entry): void {
    if (!this.#open.delete(entry)) return
    if (this.#open.size === 0) fs.ftruncateSync(this.#fd, (this.#length = 0))
    else this.#append('-', entry)
  }

  #append(sign: string, entry: Entry): void {
    this.#length += fs.writeSync(this.#fd, `${sign}${JSON.stringify(entry)}\n`, this.#length)
  }
}

/** What a ledger still lists. */
export interface Leftovers {
  directories: string[]
  groups: Set<number>
}

export function readLedger(text: string): Leftovers {
  const open = new Set<Entry>()
  for (const line of text.split('\n').slice(0, -1)) {
    const entry = JSON.parse(line.slice(1)) as Entry
    if (line.startsWith('+')) open.add(entry)
    else open.delete(entry)
  }
  return {
    directories: [...open].filter((entry) => typeof entry === 'string'),
    groups: new Set([...open].filter((entry) => typeof entry === 'number')),
  }
}
