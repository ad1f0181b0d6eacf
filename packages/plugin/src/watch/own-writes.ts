import path from 'node:path'
import { statOf } from '@testscript/runtime/files'

interface Run {
  start: number
  /** When the last test ended, and when the reporters had finished too. */
  end: number
  reported: number
  /** The files that set it off by changing during an earlier run, each with how many runs in a row it has set off so. */
  causes: Map<string, number>
  /** How many runs in a row were set off in that way. */
  repeats: number
}

/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 16
/** What Vitest prints after a run may take this long to reach a log file. */
const LOG_DELAY_MS = 500
/** A change may be reported only after the next run has begun. */
const RUNS_KEPT = 3
/**
 * How many runs in a row one file may set off, and all files together, which ends the chain when scripts write a new file
 * each time. People do save their sources during one run after another.
 */
const MOST = { source: { own: 5, together: 20 }, other: { own: 1, together: 3 } }

/**
 * A file that changes during a run was saved by the user, or written by a script, which must not set itself off for ever.
 * The system does not say which. So the change counts, and if the runs that follow change the file again, it is output.
 */
export class OwnWrites {
  readonly #onOutput: (file: string) => void
  readonly #outputs = new Set<string>()
  #runs: Run[] = []
  #causes = new Map<string, number>()

  /** `onOutput` is told when a file comes to be taken for output. */
  constructor(onOutput: (file: string) => void) {
    this.#onOutput = onOutput
  }

  startRun(): void {
    if (this.#runs[0]?.end === Infinity) return
    const causes = this.#causes
    const repeats = causes.size > 0 ? (this.#runs[0]?.repeats ?? 0) + 1 : 0
    const run = { start: Date.now(), end: Infinity, reported: Infinity, causes, repeats }
    this.#runs = [run, ...this.#runs].slice(0, RUNS_KEPT)
    this.#causes = new Map()
  }

  endRun(): void {
    // A run that an editor or a key asked for may never be said to be reported.
    if (this.#runs[0]) this.#runs[0].end = this.#runs[0].reported = Date.now()
  }

  endReports(): void {
    if (this.#runs[0]) this.#runs[0].reported = Date.now()
  }

  /** Whether the latest change to `file` should set off a run. `isSource` says that people are known to edit it. */
  counts(file: string, isSource: () => boolean): boolean {
    const time = changeTime(file)
    const since = this.#runs.find(({ start }) => time >= start - CLOCK_SLACK_MS)
    const isOutput = this.#outputs.has(file)
    const run = since && time <= since.reported + (isOutput ? LOG_DELAY_MS : 0) ? since : undefined
    const isEdited = run !== undefined && isSource()
    if (!run || (isEdited && time > run.end)) {
      this.#outputs.delete(file)
      return true
    }
    if (isOutput || file.endsWith('.verdicts.json')) return false
    // The run that it calls for has begun already.
    if (run !== this.#runs[0] && this.#runs[0]?.causes.has(file)) return false
    // A save just after a run may bear a time within it.
    const most = isEdited || time > run.reported - CLOCK_SLACK_MS ? MOST.source : MOST.other
    const count = run.causes.get(file) ?? 0
    if (count >= most.own || run.repeats >= most.together) {
      this.#outputs.add(file)
      this.#onOutput(file)
      return false
    }
    this.#causes.set(file, count + 1)
    return true
  }
}

/** A program can set a file's `mtime`, but not this. For a file that is gone, its folder tells. */
function changeTime(file: string): number {
  return Math.floor(statOf(file)?.ctimeMs ?? changeTime(path.dirname(file)))
}
