import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import { CLOCK_VARIABLE } from './variable.ts'

const TIME = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/

/** The variables that set the time. A time of day needs its zone, or it would mean something else on each machine. */
export function clockVariables(time: string | Date, frozen = false): Record<string, string> {
  const text = typeof time === 'string' ? time : (time.toJSON() ?? 'Invalid Date')
  const [, day = '', zone = 'Z'] = TIME.exec(text) ?? []
  const ms = Date.parse(text)
  // JavaScript takes 30 February for a day in March.
  if (Number.isNaN(ms) || !new Date(day).toJSON()?.startsWith(day))
    throw new ScriptError('broken', `${quote(text)} is not a time such as 2030-01-02T03:04:05Z, or a date`)
  if (ms < 0) throw new ScriptError('broken', `${text} is before 1970, which Git and SOURCE_DATE_EPOCH cannot express`)
  const seconds = String(Math.floor(ms / 1000))
  const forGit = `@${seconds} ${zone === 'Z' ? '+0000' : zone.replace(':', '')}`
  return {
    [CLOCK_VARIABLE]: frozen ? `${ms} frozen` : String(ms),
    SOURCE_DATE_EPOCH: seconds,
    GIT_AUTHOR_DATE: forGit,
    GIT_COMMITTER_DATE: forGit,
  }
}
