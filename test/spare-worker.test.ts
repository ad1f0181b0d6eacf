import fs from 'node:fs'
import { Module } from 'node:module'
import { expect, test } from 'vitest'
import { processesWith } from './support/processes.ts'
import { Project } from './support/project.ts'

/** Notes the workers that are there when a run starts, which is before Vitest asks for any. */
const REPORTER = `import { execSync } from 'node:child_process'
import fs from 'node:fs'
export default class {
  onTestRunStart() {
    fs.writeFileSync('early', execSync('pgrep -P ' + process.pid + ' -f "workers/[f]orks" || true'))
    if (process.env.CHANGE) process.env.LATE = 'set late'
  }
}`

const FILES = {
  'reporter.js': REPORTER,
  'a.txtar': "exec sh -c 'echo $PPID >$0/used' $PROJECT_ROOT\n",
}

/** A worker's arguments name its project's cache. */
const workersOf = (project) => processesWith(encodeURIComponent(project.root))

test('the worker that is started early is the one that runs the scripts', async () => {
  const project = Project.with({}, FILES, { env: { FROM_CONFIG: '1' } })
  expect((await project.run(['--reporter=./reporter.js'])).exitCode).toBe(0)
  expect(project.read('early')).toBe(project.read('used'))
})

test('it gives way to a new one if the variables have changed since', async () => {
  const project = Project.with({}, { ...FILES, 'b.sh': '# EXPECT_OUTPUT: set late\necho "$LATE"\n' })
  const run = await project.run(['--reporter=./reporter.js'], { env: { CHANGE: '1' } })
  expect(run.statuses).toEqual({ 'a.txtar': 'passed', 'b.sh': 'passed' })
  expect(project.read('early')).toMatch(/^\d+\n$/)
  expect(project.read('early')).not.toBe(project.read('used'))
  expect(workersOf(project)).toEqual([])
})

test('scripts inherit what a globalSetup changes besides variables', async () => {
  const files = {
    'setup.js': 'export default () => void process.umask(0o077)',
    'a.txtar': 'exec sh -c umask\nstdout ^0077$\n',
  }
  expect((await Project.with({}, files, { globalSetup: 'setup.js' }).run()).statuses).toEqual({ 'a.txtar': 'passed' })
})

test('if no script is run, it ends with the run', async () => {
  const project = Project.with({}, { ...FILES, 'unit.test.js': "import { test } from 'vitest'\ntest('a', () => {})" })
  const run = await project.run(['unit', '--reporter=./reporter.js'])
  expect([run.exitCode, run.statuses]).toEqual([0, { 'unit.test.js': 'passed' }])
  expect(project.read('early')).toMatch(/^\d+\n$/)
  expect(workersOf(project)).toEqual([])
})

test('it does not keep alive a program whose Vitest failed to start, and ends with it', async () => {
  const project = new Project({
    'vitest.config.js': `import { execSync } from 'node:child_process'
      import testscript from 'vitest-testscript'
      async function configureVitest() {
        await new Promise((resolve) => setTimeout(resolve, 500))
        throw new Error(execSync('ps -A -ww -o args='))
      }
      export default { plugins: [testscript(), { name: 'broken', configureVitest }] }`,
    'main.js': `import { createVitest } from 'vitest/node'
      await createVitest('test', { watch: false }).catch((error) => console.log(error.message))`,
  })
  const { exitCode, stdout } = await project.node(['main.js'], { env: { VITEST: 'true' }, timeout: 30_000 })
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining(encodeURIComponent(project.root))])
  await expect.poll(() => workersOf(project), { timeout: 10_000 }).toEqual([])
})

test.runIf(Module.flushCompileCache)('a worker leaves its compiled code for the next, and adds no more', async () => {
  const project = Project.with({}, FILES)
  const cached = async () => {
    expect((await project.run()).exitCode).toBe(0)
    return fs.readdirSync(project.path('node_modules/.cache/vitest-testscript/compiled'), { recursive: true })
  }
  const first = await cached()
  expect(first.length).toBeGreaterThan(20)
  expect(await cached()).toEqual(first)
})
