import { hash } from 'node:crypto'
import fs from 'node:fs'
import { askTool } from '../../process/spawn.ts'

// Linux hides the variables, directory and descriptors of a process that guards its memory, as ssh-agent does, even from
// its owner. Two of its settings stay readable and are inherited, so together they serve as a tag:
//
// - The limit on real-time processor use, set here to some years, says which runner the process came from.
// - The core dump filter says which of that runner's cases it was, and can be changed without starting a program.

const FILTERS = 512

function readFilter(pid: number | 'self'): number | undefined {
  try {
    return Number.parseInt(fs.readFileSync(`/proc/${pid}/coredump_filter`, 'latin1'), 16)
  } catch {
    return undefined
  }
}

function hasLimit(pid: number, limit: number): boolean {
  try {
    return fs.readFileSync(`/proc/${pid}/limits`, 'latin1').includes(` ${limit} `)
  } catch {
    return false
  }
}

/** Tags the processes that one runner starts, and recognises them and their descendants later. */
export class ProcessTags {
  readonly #limit: number
  readonly #untagged = readFilter('self')
  readonly #taken = new Set<number>()
  #filterFd: number | undefined

  /** `directory` is the runner's own, so the reaper can work out the same limit. */
  constructor(directory: string) {
    this.#limit = 2 ** 48 + Number.parseInt(hash('sha1', directory).slice(0, 12), 16)
  }

  /** Where the system lacks either setting, no process is ever tagged. */
  enable(): void {
    if (this.#untagged === undefined) return
    if (askTool('prlimit', [`--pid=${process.pid}`, `--rttime=${this.#limit}:`]) === undefined) return
    try {
      this.#filterFd = fs.openSync('/proc/self/coredump_filter', 'w')
    } catch {
      // A sandbox may have mounted /proc read-only.
    }
  }

  /** A tag that no other running case has. */
  take(): number | undefined {
    for (let step = 1; step < FILTERS && this.#filterFd !== undefined; step++) {
      const tag = ((this.#untagged ?? 0) + step) % FILTERS
      if (this.#taken.has(tag)) continue
      this.#taken.add(tag)
      return tag
    }
    return undefined
  }

  release(tag: number | undefined): void {
    if (tag !== undefined) this.#taken.delete(tag)
  }

  /** Whatever `start` starts before it returns has the tag. */
  apply<T>(tag: number | undefined, start: () => T): T {
    const fd = this.#filterFd
    if (tag === undefined || fd === undefined) return start()
    fs.writeSync(fd, String(tag))
    try {
      return start()
    } finally {
      fs.writeSync(fd, String(this.#untagged))
    }
  }

  /** Whether a process has this tag or, if none is given, that of any case. */
  has(pid: number, tag?: number): boolean {
    const filter = readFilter(pid)
    return (tag === undefined ? filter !== this.#untagged : filter === tag) && hasLimit(pid, this.#limit)
  }
}
