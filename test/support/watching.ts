import fs from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { until } from './processes.ts'

/** Logs each run as a line of JSON: the files with their states. SIGUSR2 does what a key does during a run. */
const REPORTER = `import fs from 'node:fs'
// To Vitest, a file has passed if its cases were skipped while they ran.
const stateOf = (module) =>
  module.state() === 'passed' && [...module.children.allTests('passed')].length === 0 ? 'skipped' : module.state()
export default class {
  onInit(vitest) {
    process.removeAllListeners('SIGUSR2').on('SIGUSR2', () => vitest.cancelCurrentRun('keyboard-input'))
  }
  onTestRunEnd(modules) {
    this.last = Object.fromEntries(modules.map((module) => [module.relativeModuleId, stateOf(module)]))
  }
  onWatcherStart() {
    fs.appendFileSync(process.env.RUNS, JSON.stringify(this.last) + '\\n')
  }
}`

/** Starts a real `vitest --watch` in the project. `next(change)` makes a change and gives the run that follows. */
export async function watch(project, args = [], options = {}) {
  const log = `${project.tmp}/runs`
  project.write({ 'node_modules/reporter.mjs': REPORTER })
  fs.writeFileSync(log, '')
  const vitest = project.vitest(
    ['--watch', '--reporter=default', `--reporter=${project.path('node_modules/reporter.mjs')}`, ...args],
    { env: { RUNS: log }, stdin: 'pipe', ...options },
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
  return { first: await next(), next, vitest, output: () => output }
}
