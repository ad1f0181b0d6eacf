import colors from 'tinyrainbow'
import type { Reporter, Vitest } from 'vitest/node'
import { noScriptsHint } from '../no-scripts-hint.ts'
import type { RunRequest } from '../request.ts'
import { type CaseReport, resultsOf } from './results.ts'

const COUNTS: [CaseReport['verdict'], string, (text: string) => string][] = [
  ['pass', 'passed', colors.green],
  ['fail', 'failed', colors.red],
  ['timeout', 'timed out', colors.red],
  ['xfail', 'XFAIL', colors.yellow],
  ['xpass', 'XPASS', colors.red],
  ['skip', 'skipped', colors.yellow],
]

function summaryLine(results: CaseReport[]): string {
  const parts = COUNTS.flatMap(([verdict, label, paint]) => {
    const count = results.filter((result) => result.verdict === verdict).length
    return count > 0 ? paint(`${count} ${label}`) : verdict === 'skip' ? [] : colors.dim(`0 ${label}`)
  })
  return `${colors.dim('    Scripts ')} ${parts.join(colors.dim(', '))}`
}

/** Closes a run with its counts, and fails one that was asked for something that it did not find. */
export function summaryReporter(request: RunRequest, toStderr: boolean): Reporter {
  let vitest: Vitest
  return {
    onInit: (context) => void (vitest = context),
    onTestRunEnd(modules, errors) {
      const results = modules.flatMap(resultsOf)
      const { passWithNoTests, shard, changed, related, mergeReports } = vitest.config
      const problems = mergeReports ? [] : request.unmatched()
      const mayBeEmpty = passWithNoTests || shard || changed || related || errors.length > 0
      if (results.length === 0 && problems.length === 0 && !mayBeEmpty) {
        problems.push(modules.length > 0 ? 'no case fits the filters' : 'no script was found')
      }
      if (modules.length === 0 && problems.length > 0) problems.push(`${problems.pop()}${noScriptsHint(vitest)}`)
      if (results.length > 0) vitest.logger[toStderr ? 'error' : 'log'](`${summaryLine(results)}\n`)
      for (const problem of problems) vitest.logger.error(colors.red(`vitest-testscript: ${problem}`))
      if (problems.length > 0) process.exitCode = 1
    },
  }
}
