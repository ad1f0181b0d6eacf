import fs from 'node:fs'
import { shellQuote, timed, which } from '../lib/process.js'
import { withoutExtension } from './vitest.js'

/** An annotated test as its author would write it for bats, with the expectations inline. */
function toBats(project, file, shell) {
  const text = fs.readFileSync(project.path(`suite/${file}`), 'utf8')
  const header = (name) => text.match(new RegExp(`^# ${name}: ?(.*)$`, 'm'))?.[1]
  const block = text.match(/^# EXPECT_OUTPUT<<(\w+)\n([^]*?)^# \1$/m)?.[2].replace(/^# ?/gm, '')
  const [output, stderr] = [(block ?? header('EXPECT_OUTPUT'))?.replace(/\n+$/, ''), header('EXPECT_STDERR')]
  const checks = [
    `$status == ${header('EXPECT_EXIT') ?? 0}`,
    ...(output === undefined ? [] : [`$output == ${shellQuote(output)}`]),
    ...(stderr === undefined ? [] : [`$(<"$BATS_TEST_TMPDIR.err") == *${shellQuote(stderr)}*`]),
  ].join(' && ')
  return `@test ${shellQuote(withoutExtension(file))} {
  run script ${shellQuote(shell)} ${shellQuote(`suite/${file}`)}
  [[ ${header('XFAIL') === undefined ? checks : `! ( ${checks} )`} ]]
}\n`
}

const PREAMBLE = 'script() { TEST_TMPDIR=$BATS_TEST_TMPDIR "$@" </dev/null 2>"$BATS_TEST_TMPDIR.err" 3>&-; }\n'

/** Bats reads a whole file again for each of its tests, so one long file would be unfair to it. */
const TESTS_PER_FILE = 20

export function batsPeers(bench, project, files, targets) {
  for (let first = 0; first < files.length; first += TESTS_PER_FILE) {
    const tests = files.slice(first, first + TESTS_PER_FILE).map((file) => toBats(project, file, bench.shell))
    project.write({ [`bats/${first}.bats`]: PREAMBLE + tests.join('') })
  }
  const run = (flags) => async () => {
    const result = await timed(['bats', '--tap', ...flags, 'bats'], { cwd: project.root })
    const ends = [...result.output.matchAll(/^(not )?ok \d+ (.*)$/gm)]
    return { ...result, verdicts: new Map(ends.map(([, not, name]) => [name, not ? 'fail' : 'pass'])) }
  }
  const needs = (...programs) => (programs.every(which) ? undefined : `needs ${programs.join(' and ')}`)
  return [
    { id: 'bats', label: 'bats', missing: needs('bats'), run: run([]), ...targets },
    {
      id: 'bats-tuned',
      label: `bats \`--jobs ${bench.jobs}\``,
      missing: needs('bats', 'parallel'),
      run: run([`--jobs`, `${bench.jobs}`]),
    },
  ]
}
