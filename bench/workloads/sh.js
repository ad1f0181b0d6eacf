import fs from 'node:fs'
import { compare, firstFails } from '../lib/compare.js'
import { Project } from '../lib/project.js'
import { seeded, times } from '../lib/random.js'
import { batsPeers } from '../runners/bats.js'
import { ours, suiteFiles } from '../runners/ours.js'
import { serialPeer } from '../runners/serial.js'
import { withoutExtension } from '../runners/vitest.js'

const KINDS = [
  (a, b) => `2.6.4 Arithmetic Expansion\n# EXPECT_OUTPUT: ${a * b}\necho $((${a} * ${b}))`,
  (a, b) => `2.9.4.2 for Loop\n# EXPECT_OUTPUT<<END\n# ${a}\n# ${b}\n# END\nfor n in ${a} ${b}; do echo "$n"; done`,
  (a) => `2.8.2 Exit Status\n# EXPECT_EXIT: ${a}\n# EXPECT_STDERR: failed\necho failed >&2\nexit ${a}`,
  (a, b) => `2.6.2 Parameter Expansion\n# EXPECT_OUTPUT: ${b}\nx=${a}.${b}\necho "\${x#*.}"`,
  (a) => `2.7 Redirection\n# EXPECT_OUTPUT: ${a}\necho ${a} >"$TEST_TMPDIR/f"\ncat "$TEST_TMPDIR/f"`,
]

/** Paths under `suite/`, with their text. */
export function shTests(bench, count) {
  const random = seeded(bench.seed)
  return times(count, (index) => {
    const body = random.pick(KINDS)(random.integer(1, 99), random.integer(1, 99))
    return [
      `suite/group${index % 12}/test${index}.sh`,
      `#!/bin/sh\n# DESCRIPTION: test ${index}\n# POSIX_REF: ${body}\n`,
    ]
  })
}

export default async function sh(bench) {
  const project = new Project([bench.install])
  let expected
  if (bench.sh) {
    fs.cpSync(bench.sh, project.path('suite'), { recursive: true })
  } else {
    const tests = shTests(bench, bench.scaled(393))
    project.write({ ...Object.fromEntries(tests), [tests[0][0]]: '# EXPECT_OUTPUT: wrong\necho right\n' })
    expected = firstFails(tests.map(([file]) => withoutExtension(file.slice('suite/'.length))))
  }
  // A suite's runner and helpers lie among its tests, and must not be run as tests.
  const isTest = (file) =>
    /^(#.*\n|\s*\n)*?# (EXPECT_\w+|POSIX_REF|XFAIL)[:<]/.test(fs.readFileSync(project.path(`suite/${file}`), 'utf8'))
  const files = suiteFiles(project, /\.sh$/).filter(isTest)
  await compare(bench, {
    title: `${files.length} ${bench.sh ? 'given' : 'tiny'} \`.sh\` tests under ${bench.shell}`,
    expected,
    ours: ours(project, { files, options: { sh: { shell: bench.shell } }, flags: [`--shell=${bench.shell}`] }),
    peers: [
      ...batsPeers(bench, project, files, { must: 4 }),
      serialPeer(bench, project, files, bench.runner ? { must: 1.8, aim: 2.5 } : {}),
    ],
  })
}
