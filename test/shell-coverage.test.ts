import fs from 'node:fs'
import { expect, test } from 'vitest'
import { until } from './support/processes.ts'
import { Project } from './support/project.ts'
import { watch } from './support/watching.ts'

/** From lcov: for each file, `line:count` for each line. */
function lines(project) {
  const records = project.read('coverage/lcov.info').split('SF:').slice(1)
  const countsIn = (record) => [...record.matchAll(/^DA:(\d+),(\d+)$/gm)].map(([, line, count]) => `${line}:${count}`)
  return Object.fromEntries(records.map((record) => [record.split('\n')[0], countsIn(record).join(' ')]))
}

test('every shell file that runs is measured, however it is reached', async () => {
  const project = Project.with(
    { bin: { tool: 'libexec/tool', cli: 'src/cli.ts' } },
    {
      'libexec/tool': '#!/bin/sh\nexec env -i "$(dirname "$0")/tool-$1"\n',
      'libexec/tool-hello': '#!/bin/sh\ncd "${0%/*}/../lib"\n. ./words\nsay hello\n',
      'libexec/tool-idle': '#!/bin/sh\nidle() {\n  if true; then :; fi\n}\n',
      'lib/words': 'say() {\n  echo "$1"\n}\n',
      'lib/installed.sh': 'echo installed\n',
      'lib/from-node.sh': 'echo from node\n',
      'lib/broken.sh': 'if true\n',
      'src/cli.ts': `import { execFileSync } from 'node:child_process'
        execFileSync('sh', [import.meta.dirname + '/../lib/from-node.sh'])`,
      't/dispatch.txtar': 'tool hello\nstdout hello\ncli\n',
      't/copied.txtar': 'cp $PROJECT_ROOT/lib/installed.sh .\nexec bash installed.sh\n',
      't/sourced.sh': '# EXPECT_OUTPUT: hi\n. "$(dirname "$0")/../lib/words"\nsay hi\n',
    },
    { coverage: { include: ['libexec/*', 'lib/*', '**/sourced.sh'], reporter: ['lcovonly', 'json-summary'] } },
  )
  const run = await project.run(['--coverage'])
  expect(run.exitCode, run.output).toBe(0)
  expect(run.output).toMatch(/Left lib.broken.sh out of the coverage report, since it cannot be parsed/)
  expect(run.output).not.toMatch(/incomplete|Failed to parse/)
  expect(lines(project)).toEqual({
    'libexec/tool': '2:1',
    'libexec/tool-hello': '2:1 3:1 4:1',
    'libexec/tool-idle': '3:0',
    'lib/words': '2:2',
    'lib/installed.sh': '1:1',
    'lib/from-node.sh': '1:1',
  })
  const idle = JSON.parse(project.read('coverage/coverage-summary.json'))[project.path('libexec/tool-idle')]
  expect(idle).toMatchObject({ functions: { total: 1, pct: 0 }, branches: { total: 2, pct: 0 } })
  await until(() => !fs.readdirSync(project.tmp).some((name) => name.startsWith('testscript')))
})

test('the verdict, an update and what is left in the project all come from the plain run', async () => {
  const project = Project.with(
    { bin: { tool: 'tool.sh' } },
    {
      'tool.sh': '#!/bin/sh\necho "$(wc -c <"$0" | tr -d " ") bytes"\n',
      'lib.sh': 'f() { :; }\n',
      'idle.sh': 'echo idle\n',
      'size.txtar': "tool\nstdout '^50 bytes'\n",
      'larger.txtar': "tool\n! stdout '^50 bytes'\n",
      'once.sh': '# EXPECT_EXIT: 0\nmkdir made && echo >>log && . ./lib.sh && f\n',
    },
    { coverage: { reporter: 'lcovonly' } },
  )
  const run = await project.run(['--coverage'])
  expect(run.statuses, run.output).toEqual({ 'size.txtar': 'passed', 'larger.txtar': 'failed', 'once.sh': 'passed' })
  expect(run.case('size.txtar').warnings).toEqual([expect.stringMatching(/coverage may be incomplete: .* line 2/)])
  expect(run.case('once.sh').warnings ?? []).toEqual([])
  expect(project.read('log')).toBe('\n')

  project.write({
    'golden.txtar': 'tool\ncmp stdout want\n-- want --\n',
    'golden.sh': '# EXPECT_OUTPUT:\n. ./lib.sh; f; echo a\n',
  })
  const updating = await project.run(['golden', '--coverage', '-u'])
  expect(project.read('golden.txtar'), updating.output).toContain('-- want --\n50 bytes\n')
  expect(updating.case('golden.sh').warnings ?? []).toEqual([])
  expect(lines(project)).toEqual({ 'tool.sh': '2:1', 'lib.sh': '1:1' })
})

test('a script runs only once where there is no shell file for it to reach', async () => {
  const project = Project.with(
    { bin: { cli: 'cli.js' } },
    { 'cli.js': "import fs from 'node:fs'\nfs.appendFileSync(process.argv[2], 'x')", 'release.sh': 'echo release\n' },
  )
  project.write({ 'a.txtar': `cli ${project.tmp}/runs\n` })
  expect((await project.run(['--coverage'])).exitCode).toBe(0)
  expect(fs.readFileSync(`${project.tmp}/runs`, 'utf8')).toBe('x')
})

test('a rerun in watch mode measures the file as it is now', async () => {
  const files = { 'lib.sh': 'true\n', 'a.sh': '# EXPECT_EXIT: 0\n. ./lib.sh\n' }
  const project = Project.with({}, files, { coverage: { enabled: true, reporter: 'lcovonly' } })
  const { next } = await watch(project)
  expect(lines(project)).toEqual({ 'lib.sh': '1:1' })
  await next({ 'lib.sh': 'true ||\n  false\n' })
  expect(lines(project)).toEqual({ 'lib.sh': '1:1 2:0' })
})
