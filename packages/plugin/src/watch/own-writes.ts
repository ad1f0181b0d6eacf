import path from 'node:path'
import { statOf } from '@testscript/runtime'

interface Run {
  start: number
  end: number
  /** The files that set it off by changing during an earlier run. */
  causes: Set<string>
  /** How many runs in a row were set off in that way. */
  repeats: number
}

/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 10
/** This ends the chain when scripts write a new file each time, or each other's files. */
const MOST_REPEATS = 3
/** A change may be reported only after the next run has begun. */
const RUNS_KEPT = 3

/**
 * A file that changes during a run was saved by the user, or written by a script, which must not set itself off for ever.
 * The system does not say which. So the change counts, and if the run that follows changes the file again, it is output.
 */
export class OwnWrites {
  readonly #onOutput: (file: string) => void
  readonly #outputs = new Set<string>()
  #runs: Run[] = []
  #causes = new Set<string>()

  /** `onOutput` is told when a file comes to be taken for output. */
  constructor(onOutput: (file: string) => void) {
    this.#onOutput = onOutput
  }

  startRun(): void {
    const causes = this.#causes
    const repeats = causes.size > 0 ? (this.#runs[0]?.repeats ?? 0) + 1 : 0
    this.#runs = [{ start: Date.now(), end: Infinity, causes, repeats }, ...this.#runs].slice(0, RUNS_KEPT)
    this.#causes = new Set()
  }

  endRun(): void {
    if (this.#runs[0]) this.#runs[0].end = Date.now()
  }

  /** Whether the latest change to a file that scripts name should set off a run. */
  counts(file: string): boolean {
    const time = changeTime(file)
    const run = this.#runs.find(({ start, end }) => time >= start - CLOCK_SLACK_MS && time <= end)
    if (!run) {
      this.#outputs.delete(file)
      return true
    }
    if (this.#outputs.has(file) || file.endsWith('.verdicts.json')) return false
    // The run that it calls for has begun already.
    if (run !== this.#runs[0] && this.#runs[0]?.causes.has(file)) return false
    if (run.causes.has(file) || run.repeats >= MOST_REPEATS) {
      this.#outputs.add(file)
      this.#onOutput(file)
      return false
    }
    this.#causes.add(file)
    return true
  }
}

/** A program can set a file's `mtime`, but not this. For a file that is gone, its folder tells. */
function changeTime(file: string): number {
  return Math.floor(statOf(file)?.ctimeMs ?? changeTime(path.dirname(file)))
}
