import fs from 'node:fs'
import path from 'node:path'

/** A process group by its id, or a scratch directory or file by its path. */
type Entry = number | string

/** What would need cleaning up if this process died now, kept on disk for the reaper. Empty when there is nothing. */
export class Ledger {
  readonly #fd: number
  readonly #open = new Set<Entry>()

  constructor(directory: string) {
    this.#fd = fs.openSync(path.join(directory, 'ledger'), 'a')
  }

  has(entry: Entry): boolean {
    return this.#open.has(entry)
  }

  add(entry: Entry): void {
    this.#open.add(entry)
    fs.writeSync(this.#fd, `+${JSON.stringify(entry)}\n`)
  }

  delete(entry: Entry): void {
    if (!this.#open.delete(entry)) return
    if (this.#open.size === 0) fs.ftruncateSync(this.#fd)
    else fs.writeSync(this.#fd, `-${JSON.stringify(entry)}\n`)
  }
}

export function readLedger(text: string): { directories: string[]; groups: Set<number> } {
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
