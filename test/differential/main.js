// Runs generated scripts through Go's testscript and through the plugin, and compares verdicts and failing lines.
import path from 'node:path'
import { parseArgs } from 'node:util'
import { copyProduct } from '../../bench/lib/install.js'
import { Project } from '../../bench/lib/project.js'
import { times } from '../../bench/lib/random.js'
import { goMissing, goRunner } from '../../bench/runners/go.js'
import { configFor, runVitest, VITEST } from '../../bench/runners/vitest.js'
import { CONDITIONS, generate } from './script.js'

const USAGE = 'Usage: npm run differential -- [--count N] [--seed S] [--from INSTALL] [--show NUMBER]'
const SHOWN = 30

function refuse(reason) {
  console.error(`${reason}\n${USAGE}`)
  process.exit(2)
}

const text = { type: 'string' }
const {
  count = '300',
  seed = '1',
  from,
  show,
} = parseArgs({ options: { count: text, seed: text, from: text, show: text } }).values
if (show) {
  process.stdout.write(generate(seed, show))
  process.exit()
}
if (!/^[1-9]\d*$/.test(count)) refuse(`--count takes a positive whole number, not "${count}"`)
if (goMissing) refuse(`The differential test ${goMissing}.`)

const scripts = times(Number(count), (index) => generate(seed, index))
const project = new Project(from ? [path.resolve(from)] : copyProduct(), {
  'vitest.config.js': configFor({ conditions: CONDITIONS }),
  ...Object.fromEntries(scripts.map((script, index) => [`suite/${index}.txtar`, script])),
})
const [go, ours] = await Promise.all([
  goRunner(project.path('suite'), { conditions: CONDITIONS })(),
  runVitest(project, [...VITEST, 'run']),
])
if (go.verdicts.size !== scripts.length) throw new Error(`Go did not finish:\n${go.output.slice(-3000)}`)

/** A failure before line 1 is line 0 in Go, but a stack frame cannot point above line 1, which itself never fails. */
function outcome({ verdicts, lines }, name) {
  const verdict = verdicts.get(name) ?? 'not run'
  return verdict === 'fail' ? `fail at line ${lines.get(name) === 1 ? 0 : lines.get(name)}` : verdict
}

const different = times(scripts.length, String).filter((name) => outcome(go, name) !== outcome(ours, name))
for (const name of different.slice(0, SHOWN)) {
  console.log(`Script ${name}: Go: ${outcome(go, name)}; ours: ${outcome(ours, name)}`)
  for (const line of new Set([go, ours].map(({ lines }) => lines.get(name)).filter(Boolean))) {
    console.log(`  ${line}: ${JSON.stringify(scripts[name].split('\n')[line - 1])}`)
  }
  if (ours.messages.has(name)) console.log(`  ${ours.messages.get(name).split('\n')[0]}`)
}
const tally = ['pass', 'fail', 'skip'].map(
  (kind) => `${[...go.verdicts.values()].filter((each) => each === kind).length} ${kind}`,
)
console.log(
  `Seed ${seed}, ${count} scripts: ${tally.join(', ')}, failing on ${new Set(go.lines.values()).size} different lines.`,
)
console.log(
  `Differences: ${different.length} (Go took ${go.seconds.toFixed(1)} s, the plugin ${ours.seconds.toFixed(1)} s)`,
)
if (different.length > 0) {
  console.log(`To print a script: npm run -s differential -- --seed ${seed} --show ${different[0]}`)
  process.exitCode = 1
}
