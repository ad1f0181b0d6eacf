import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

const NOTE = "so scripts run in Vitest's own workers"
const meet = (mine, other) => `mkdir $PROJECT_ROOT/${mine}\nwaitfor file $PROJECT_ROOT/${other}\n`
const run = (setup, files, args = []) =>
  Project.with({ setup: 'setup.js' }, { 'setup.js': setup, ...files }).run(['--maxWorkers=2', ...args])

test('scripts that overlap in a runner each have an instance of the module', async () => {
  const setup = `let current
export default { setup: (script) => void (current = script), commands: { mine: (script) => script === current || script.fail('mixed up') } }`
  const result = await run(setup, { 'a.txtar': `${meet('a', 'b')}mine\n`, 'b.txtar': `${meet('b', 'a')}mine\n` })
  expect(result.statuses, result.output).toEqual({ 'a.txtar': 'passed', 'b.txtar': 'passed' })
  expect(result.output).not.toContain(NOTE)
})

test("a command that holds up its runner does not use up another script's time", async () => {
  const setup = `import fs from 'node:fs'
export default { commands: { async busy(script) {
  await new Promise((resolve) => setTimeout(resolve))
  for (const end = Date.now() + 6000; Date.now() < end; );
  fs.mkdirSync(script.expand('$PROJECT_ROOT/done'))
} } }`
  const result = await run(setup, {
    'busy.txtar': 'waitfor file $PROJECT_ROOT/up\nbusy\n',
    'other.txtar': `# TIMEOUT: 3s\n${meet('up', 'done')}`,
  })
  expect(result.statuses, result.output).toEqual({ 'busy.txtar': 'passed', 'other.txtar': 'passed' })
})

test('a rejection that nobody awaits fails the run', async () => {
  const setup = "export default { commands: { drop: () => void Promise.reject(new Error('dropped')) } }"
  const { exitCode, output } = await run(setup, { 'a.txtar': 'drop\nexec true\n' })
  expect([exitCode, output]).toEqual([1, expect.stringMatching(/Unhandled Rejection[^]*dropped[^]*setup\.js:1/)])
  expect(output).not.toContain(NOTE)
})

test.for(['', "import 'vitest'"])('an error at the top level names its line, after %j', async (first) => {
  const { exitCode, output } = await run(`${first}\nthrow new Error('no database')`, { 'a.txtar': 'exec true' })
  expect([exitCode, output]).toEqual([1, expect.stringMatching(/failed to load: no database[^]*setup\.js:2:7/)])
})

test('a module that could tell a runner from a worker gets a worker', async () => {
  const modules = {
    'imports vitest': "import 'vitest'",
    'imports node:child_process': "import 'node:child_process'",
    'uses console': 'export const say = () => console.log(1)',
    'uses process': 'export const id = process.env.VITEST_POOL_ID',
    'uses import()': 'export const load = (name) => import(name)',
    'changes process.env.TZ': "process.env.TZ = 'UTC'",
    'changes Date.now': 'export const freeze = () => (Date.now = () => 0)',
    harmless: "import path from 'node:path'\nexport const a = [process.env.CI, import.meta.url, { console: path.sep }]",
  }
  const entries = Object.entries(modules)
  const project = new Project({
    'vitest.config.js': "export default { test: { projects: ['p?'] } }",
    ...Object.fromEntries(
      entries.flatMap(([, code], n) => [
        [
          `p${n}/vitest.config.js`,
          "import t from 'vitest-testscript'\nexport default { plugins: [t({ setup: 's.js' })] }",
        ],
        [`p${n}/s.js`, `import './helper${n}.js'\nexport default {}`],
        [`p${n}/helper${n}.js`, code],
        [`p${n}/a.txtar`, 'exec true'],
      ]),
    ),
  })
  const { exitCode, output } = await project.run()
  expect(exitCode, output).toBe(0)
  expect([...output.matchAll(/Note: (.*), so scripts/g)].map(([, reason]) => reason).sort()).toEqual(
    entries.slice(0, -1).map(([reason], n) => `helper${n}.js ${reason}`),
  )
})
