import { expect, test } from 'vitest'
import { configFor, Project } from './support/project.ts'

const unit = (body = '') => `import fs from 'node:fs'\nimport { test } from 'vitest'\ntest('unit', () => { ${body} })`
const listed = ({ stdout }) => stdout.trim().split('\n').sort()

test("a package's scripts have a project of their own, which --project and globalSetup treat as the package's", async () => {
  const project = new Project({
    'vitest.config.js': "export default { test: { projects: ['packages/*'] } }",
    'packages/p/vitest.config.js': configFor(
      {},
      { name: 'p', pool: 'vmThreads', globalSetup: 'global.js', env: { WHO: 'p' }, exclude: ['left/**'] },
    ),
    'packages/p/global.js':
      "import fs from 'node:fs'\nexport default () => fs.appendFileSync('packages/p/set-up', 'x')",
    'packages/p/a.test.js': unit(),
    'packages/p/a.txtar': 'grep ^x+$ $PROJECT_ROOT/set-up\nexec echo $WHO\nstdout ^p$\n',
    'packages/p/left/a.txtar': 'exec false',
    'packages/q/b.test.js': unit(),
  })
  expect((await project.run(['a.txtar'])).statuses).toEqual({ 'packages/p/a.txtar': 'passed' })
  const run = await project.run(['--project=p'])
  expect(run.statuses).toEqual({ 'packages/p/a.test.js': 'passed', 'packages/p/a.txtar': 'passed' })
  expect(run.output).toContain('|p:scripts| a.txtar')
  expect(project.read('packages/p/set-up')).toBe('xx')

  const list = async (filter, env) =>
    listed(await project.vitest(['list', '--filesOnly', `--project=${filter}`], { env }))
  expect(await list('!p:scripts')).toEqual(['[p] packages/p/a.test.js', '[q] packages/q/b.test.js'])
  // The VS Code extension filters by the name that it was given.
  expect(await list('p*', { VITEST_VSCODE: 'true' })).toContain('[p*] packages/p/a.txtar')
})

test("an inline project's own plugin counts beside the root's", async () => {
  const project = new Project({
    'vitest.config.js': `import testscript from 'vitest-testscript'
const legacy = { extends: false, plugins: [testscript({ txtar: { include: 'rs/*.txt' } })], test: { name: 'legacy' } }
export default { plugins: [testscript()], test: { projects: [legacy] } }`,
    'a.txtar': 'exec true',
    'rs/b.txt': 'exec false',
  })
  expect((await project.run()).statuses).toEqual({ 'a.txtar': 'passed', 'rs/b.txt': 'failed' })
})

test("scripts run after the user's tests, whatever those run in", async () => {
  const project = Project.with(
    {},
    { 'a.test.js': unit("fs.mkdirSync('unit-ran')"), 'a.txtar': 'exists $PROJECT_ROOT/unit-ran' },
    { maxWorkers: 1 },
  )
  expect((await project.run(['--pool=threads'])).statuses).toEqual({ 'a.test.js': 'passed', 'a.txtar': 'passed' })
})

test('test.dir and test.exclude hold for scripts', async () => {
  const files = ['a.txtar', 'in/b.txtar', 'in/left/c.txtar', 'in/deep/d.txtar', 'in/deep/e.skip.txtar']
  const project = Project.with({}, Object.fromEntries(files.map((file) => [file, 'exec true'])), {
    dir: 'in',
    exclude: ['left/**', '**/*.skip.*'],
  })
  expect(listed(await project.vitest(['list', '--filesOnly']))).toEqual([
    '[scripts] in/b.txtar',
    '[scripts] in/deep/d.txtar',
  ])
})

test.for([
  ['bench', '--run'],
  ['list', '--filesOnly', '--typecheck.only'],
])('scripts stay out of %s %s %s', async (args) => {
  const project = Project.with({}, { 'a.txtar': 'mkdir $PROJECT_ROOT/ran', 'a.bench.js': '', 'a.test-d.ts': '' })
  const { all } = await project.vitest(args)
  expect(all).toContain(args[0] === 'bench' ? 'a.bench.js' : 'a.test-d.ts')
  expect(all).not.toMatch(/txtar|scripts/)
  expect(project.exists('ran')).toBe(false)
})

test("the builder keeps to Vitest's limit on concurrent cases", async () => {
  const alone = 'exec mkdir $PROJECT_ROOT/lock\nsleep 100ms\nrm $PROJECT_ROOT/lock\n'
  const project = new Project({
    'a.test.js': "import { run } from 'vitest-testscript/test'\nrun('data').execute()",
    ...Object.fromEntries([1, 2, 3].map((n) => [`data/${n}.txtar`, alone])),
  })
  const run = await project.run(['--maxConcurrency=1'])
  expect(run.statuses, run.output).toEqual({ 'a.test.js': 'passed' })
})
