import fs from 'node:fs'

/** What the process that makes the report tells those that run scripts. */
export interface CoveragePlan {
  /** Differs from run to run. */
  id: string
  /** The folder to copy. */
  root: string
  /** A folder in it to leave out, since the report is being written there. */
  reports: string
  /** The user has named shell files as something to measure, so any script may be the one that runs them. */
  isExplicit: boolean
  /** The instrumented text of each shell file, one character for each byte. */
  files: Record<string, string>
}

export function writePlan(file: string, plan: CoveragePlan): void {
  fs.writeFileSync(file, JSON.stringify(plan))
}

export function readPlan(file: string): CoveragePlan {
  return JSON.parse(fs.readFileSync(file, 'utf8')) as CoveragePlan
}
