import type { VerdictRecord } from './records.ts'

/** A verdict that a run used. */
export interface Used {
  record: VerdictRecord
  /** Whether it was the one that the check wanted. */
  met: boolean
  /** Whether the judge gave it in this run. */
  fresh: boolean
}

/**
 * Names each check by its own text, with ` #2` and so on for a repeat. A record then stays with its check when lines
 * move, and it shows without running a line that the line is still there.
 */
export function nameChecks(texts: [line: number, text: string][]): Map<number, string> {
  const counts = new Map<string, number>()
  return new Map(
    texts.map(([line, text]) => {
      const count = (counts.get(text) ?? 0) + 1
      counts.set(text, count)
      return [line, count === 1 ? text : `${text} #${count}`]
    }),
  )
}

export function isSameCheck(a: Pick<VerdictRecord, 'check' | 'shell'>, b: typeof a): boolean {
  return a.check === b.check && a.shell === b.shell
}

export function isSameQuestion(a: Pick<VerdictRecord, 'claim' | 'sha256'>, b: typeof a): boolean {
  return a.claim === b.claim && a.sha256 === b.sha256
}

/**
 * The records after a run. Only with `present`, the names of all the checks that the script has, are records pruned.
 * Those of other shells, and of lines that did not run, always stay for as long as their line does.
 */
export function mergeRecords(records: VerdictRecord[], used: Used[], present?: ReadonlySet<string>): VerdictRecord[] {
  const changes = present ? used : used.filter(({ record, fresh }) => fresh || !records.some(isRecordOf(record)))
  const isReplaced = (old: VerdictRecord): boolean =>
    changes.some(({ record, met }) => {
      if (!isSameCheck(old, record)) return false
      // A verdict that fails its check leaves the one that passed, for when the fault has been mended.
      return met || present !== undefined || old.verdict === record.verdict || isSameQuestion(old, record)
    })
  const kept = records.filter((old) => !isReplaced(old) && (!present || present.has(old.check)))
  return [...kept, ...changes.map(({ record }) => record)]
}

function isRecordOf(record: VerdictRecord): (other: VerdictRecord) => boolean {
  return (other) => isSameCheck(other, record) && isSameQuestion(other, record)
}
