import fs from 'node:fs'
import readline from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { start } from '../lib/process.js'
import { scratch } from '../lib/project.js'
import { judged, median, megabytes, printTable, seconds } from '../lib/report.js'
import { usage } from '../lib/usage.js'
import { configFor, VITEST } from '../runners/vitest.js'
import { BIN, cliProject, heading } from './cli-program.js'

const REPORTER = `export default class {
  onTestRunEnd(modules) { process.stdout.write('\\nVERDICT ' + modules.map((module) => module.state()) + '\\n') }
}\n`

/** Long enough for the watcher not to take two saves for one. */
const PAUSE_MS = 200

const script = (word) => ({
  'suite/one.txtar': `exec tool total items.json\nstdout '^${word} 0$'\n-- items.json --\n[]\n`,
})

/** Gives a function that waits for the next verdict, and throws unless it is the one wanted. */
function verdictsOf(vitest) {
  const lines = readline.createInterface({ input: vitest.all })[Symbol.asyncIterator]()
  return async (wanted) => {
    const timer = setTimeout(() => vitest.kill(), 60_000)
    const seen = []
    try {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        if (line.value === `VERDICT ${wanted}`) return
        seen.push(line.value)
        if (line.value.startsWith('VERDICT')) break
      }
      throw new Error(`The watcher did not report "${wanted}":\n${seen.join('\n')}`)
    } finally {
      clearTimeout(timer)
    }
  }
}

export default async function watch(bench) {
  const project = await cliProject(bench)
  const ownTime = `${scratch('watch')}/own-time`
  project.write({
    'vitest.config.js': configFor({ ...BIN, env: { OWN_TIME: ownTime } }),
    'reporter.js': REPORTER,
    ...script('total'),
  })
  const vitest = start([...VITEST, '--watch', '--reporter=default', '--reporter=./reporter.js'], {
    cwd: project.root,
    stdin: 'pipe',
    buffer: false,
  })
  const next = verdictsOf(vitest)

  // Each save turns the verdict over, which shows that the rerun saw it.
  let passing = true
  async function save(change) {
    await sleep(PAUSE_MS)
    passing = !passing
    const began = performance.now()
    project.write(change(passing ? 'total' : 'other'))
    await next(passing ? 'passed' : 'failed')
    const whole = (performance.now() - began) / 1000
    return { whole, less: whole - Number(fs.readFileSync(ownTime, 'utf8')) }
  }

  try {
    await next('passed')
    const rows = []
    for (const [label, change] of [
      ['Save a script', script],
      ["Save the CLI's source", heading],
    ]) {
      const saves = []
      for (let count = 0; count < 2 + 4 * bench.runs; count++) saves.push(await save(change))
      const [whole, less] = ['whole', 'less'].map((field) => median(saves.slice(2).map((each) => each[field])))
      rows.push([label, seconds(whole), seconds(less), ...[0.2, 0.13].map((most) => judged(`${most} s`, less <= most))])
    }
    printTable(
      'Watch: from a save to the verdict (no peer has it)',
      ['Change', 'Median', "Less the program's own time", 'Must reach', 'Aim'],
      rows,
    )

    const reruns = bench.scaled(200)
    const samples = []
    for (let done = 0; done <= reruns; done++) {
      if (done > 0) await save((done - 1) % 4 < 2 ? script : heading)
      if (done % Math.ceil(reruns / 4) !== 0 && done !== reruns) continue
      await sleep(5 * PAUSE_MS)
      const { descriptors, memory } = usage(vitest.pid)
      samples.push([done, descriptors || 'not measured', megabytes(memory)])
    }
    printTable(
      'Watch: what Vitest and its workers hold at rest',
      ['Further reruns', 'Descriptors', 'Resident memory'],
      samples,
    )
  } finally {
    vitest.kill()
    await vitest
  }
}
