import fs from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { until } from './processes.ts'

/** Logs each run as a line of JSON: the files with their states. */
const REPORTER = `import fs from 'node:fs'
export default class {
  onTestRunEnd(modules) {
    this.last = Object.fromEntries(modules.map((module) => [module.relativeModuleId, module.state()]))
  }
  onWatcherStart() {
    fs.appendFileSync(process.env.RUNS, JSON.stringify(this.last) + '\\n')
  }
}`

/** Starts a real `vitest --watch` in the project. `next(change)` makes a change and gives the run that follows. */
export async function watch(project, args = []) {
  const log = `${project.tmp}/runs`
  project.write({ 'node_modules/reporter.mjs': REPORTER })
  fs.writeFileSync(log, '')
  const vitest = project.vitest(
    ['--watch', '--reporter=default', `--reporter=${project.path('node_modules/reporter.mjs')}`, ...args],
    { env: { RUNS: log }, stdin: 'pipe' },
  )
  let output = ''
  vitest.all.on('data', (chunk) => (output += chunk))
  onTestFinished(async () => {
    vitest.kill()
    await vitest
  })
  let seen = 0
  const runs = () => fs.readFileSync(log, 'utf8').split('\n').slice(0, -1)
  const next = async (change) => {
    if (typeof change === 'function') await change()
    else if (change) project.write(change)
    await until(() => runs().length > seen).catch(() => expect.fail(`no run followed:\n${output}`))
    return JSON.parse(runs()[seen++])
  }
  return { first: await next(), next, vitest }
}
