import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '@testscript/runtime'

/** What the process that makes the report tells those that run scripts. */
export interface Plan {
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

/** The name does not end in `.json`, as the files that Node programs leave in the same directory do. */
const NAME = 'shell.plan'

export function writePlan(directory: string, plan: Plan | undefined): void {
  if (plan) fs.writeFileSync(path.join(directory, NAME), JSON.stringify(plan))
  else fs.rmSync(path.join(directory, NAME), { force: true })
}

/** None if the project has no shell file to measure. */
export function readPlan(directory: string): Plan | undefined {
  const file = path.join(directory, NAME)
  return statOf(file) && (JSON.parse(fs.readFileSync(file, 'utf8')) as Plan)
}
