import fs from 'node:fs'
import { expect, test } from 'vitest'
import { expectNothingLeft, uniqueSeconds, until } from './support/processes.ts'
import { configFor, Project } from './support/project.ts'

/** Vitest takes the largest file first. */
const FIRST = '#\n'.repeat(300)

test('a result is reported while an earlier script is still running', async () => {
  const project = Project.with(
    {},
    {
      'slow.txtar': `${FIRST}waitfor file $PROJECT_ROOT/reported-quick\n`,
      'quick.txtar': 'exec false',
      'reporter.js': `import fs from 'node:fs'
export default class { onTestCaseResult({ name }) { fs.writeFileSync('reported-' + name, '') } }`,
    },
  )
  const run = await project.run(['--reporter=./reporter.js', '--maxWorkers=2'])
  expect(run.statuses).toEqual({ 'slow.txtar': 'passed', 'quick.txtar': 'failed' })
})

test('an update is announced at once, so a run that is then interrupted has said so', async () => {
  const nap = uniqueSeconds()
  const project = Project.with(
    {},
    { 'slow.txtar': `${FIRST}exec sleep ${nap}\n`, 'a.txtar': 'exec echo new\ncmp stdout want\n-- want --\nold\n' },
  )
  const vitest = project.vitest(['run', '-u', '--maxWorkers=2'])
  let printed = ''
  vitest.stderr.on('data', (chunk) => (printed += chunk))
  await until(() => printed.includes('Updated a.txtar: section want'))
  vitest.kill('SIGINT')
  await vitest
  expect(project.read('a.txtar')).toContain('-- want --\nnew\n')
  await expectNothingLeft(project, nap)
})

const KILLER = `${FIRST}waitfor file $PROJECT_ROOT/up\nexec sh -c 'kill -9 $PPID'\n`

test('a script that kills its runner fails alone', async () => {
  const project = Project.with(
    {},
    {
      'killer.txtar': KILLER,
      // The first time round it is still running at the kill. The second time, it finds its own folder.
      'beside.txtar': "exec sh -c 'if mkdir $0; then sleep 100; fi' $PROJECT_ROOT/up\n",
      'z.txtar': 'exec true',
    },
  )
  const run = await project.run(['--maxWorkers=2'])
  expect(run.statuses, run.output).toEqual({ 'killer.txtar': 'failed', 'beside.txtar': 'passed', 'z.txtar': 'passed' })
  expect(run.case('killer.txtar').message).toContain('the process that ran this script was killed by SIGKILL')
  expect(run.output).toContain('Warning: beside.txtar: it was started again')
})

test('one that stops its runner does not hang the run', async () => {
  const run = await Project.with({}, { 'a.txtar': "exec sh -c 'kill -STOP $PPID'\n" }).run()
  expect(run.statuses).toEqual({ 'a.txtar': 'passed' })
})

test("one that kills a worker of Vitest's fails alone, also if that is the only one", async () => {
  const project = Project.with(
    { setup: 'setup.js' },
    {
      'setup.js': "import 'vitest'\nexport default {}",
      'a.txtar': `sleep 300ms\n${KILLER}`,
      up: '',
      'b.txtar': 'exec true',
      'c.txtar': 'exec true',
    },
  )
  const run = await project.run(['--maxWorkers=1'])
  expect([run.exitCode, run.case('a.txtar').message]).toEqual([1, expect.stringContaining('its worker died')])
  expect(run.statuses).toEqual({ 'a.txtar': 'failed', 'b.txtar': 'passed', 'c.txtar': 'passed' })
})

test("a pragma of Vitest's in a script is only text, even if it is malformed", async () => {
  const pragma = ['@vitest', 'environment-options {not json'].join('-')
  const run = await Project.with({}, { 'a.txtar': `grep json a.js\n-- a.js --\n// ${pragma}\n` }).run()
  expect([run.exitCode, run.statuses], run.output).toEqual([0, { 'a.txtar': 'passed' }])
})

test('after --bail, no script runs that the report leaves out', async () => {
  const scripts = Array.from({ length: 12 }, (_, n) => [`${n}.txtar`, `mkdir $PROJECT_ROOT/ran/${n}\nexec false\n`])
  const project = Project.with({}, Object.fromEntries(scripts))
  const run = await project.run(['--bail=1', '--retry=1', '--maxWorkers=2'])
  const ran = fs.readdirSync(project.path('ran'))
  expect(ran.length).toBeLessThan(4)
  for (const name of ran) expect(['failed', 'skipped']).toContain(run.case(`${name}.txtar`).status)
})

test("the pool's workers do not count for Vitest's advice on isolation", async () => {
  const reporter = `export default class {
  onInit(vitest) { this.state = vitest.state }
  onTestRunEnd() { console.log('spawned', this.state.workersSpawned ?? 0) }
}`
  const project = Project.with({}, { 'a.txtar': 'exec true', 'b.txtar': 'exec true', 'reporter.js': reporter })
  expect((await project.vitest(['run', '--reporter=./reporter.js'])).stdout).toBe('spawned 0')
})

test('blobs merge into a report with code frames', async () => {
  const project = Project.with({}, { 'a.txtar': 'exec true', 'b.txtar': 'exec true\nexec false\n' })
  for (const shard of ['1/2', '2/2']) await project.vitest(['run', '--reporter=blob', `--shard=${shard}`])
  const { exitCode, all } = await project.vitest(['--merge-reports', '--reporter=default', '--reporter=html'])
  expect([exitCode, all]).toEqual([1, expect.stringContaining(' 2| exec false')])
  expect(all).toMatch(/Tests +1 failed \| 1 passed/)
  expect(all).not.toContain('Unhandled')
})

test('scripts get the variables of the host, and what a globalSetup changes, but none of Vitest', async () => {
  const project = Project.with(
    {},
    {
      'global.js': "export default () => { process.env.LATE = 'yes'; process.umask(0o077) }",
      'a.sh': '# EXPECT_OUTPUT: yes /own 0077 .\necho $LATE $BASE_URL $(umask) .$VITEST$NODE_ENV$MODE\n',
      'setup.js': "import 'vitest'\nexport default {}",
    },
  )
  for (const options of [{}, { setup: 'setup.js' }]) {
    project.write({ 'vitest.config.js': configFor(options, { globalSetup: 'global.js' }) })
    const run = await project.run([], { env: { BASE_URL: '/own' } })
    expect(run.statuses, run.output).toEqual({ 'a.sh': 'passed' })
  }
})

test('if the pool does not fit this Vitest, its own workers are used, and the user is told', async () => {
  const project = new Project({
    'vitest.config.js': `import testscript from 'vitest-testscript'
const older = { name: 'older', configureVitest({ vitest }) { vitest.state.cancelFiles = undefined } }
export default { plugins: [older, testscript()] }`,
    'a.txtar': 'exec true',
  })
  const run = await project.run()
  expect(run.statuses).toEqual({ 'a.txtar': 'passed' })
  expect(run.output).toMatch(/Vitest \S+ has no state.cancelFiles, so scripts run in its own workers/)
})
