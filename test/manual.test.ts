import fs from 'node:fs'
import { expect, test } from 'vitest'
import { repository } from './support/install.ts'
import { Project } from './support/project.ts'

const page = (name) => fs.readFileSync(`${repository}/docs/${name}.md`, 'utf8')

test('the scripts of the page on servers pass', async () => {
  const run = await Project.fixture('notes-server').run()
  expect(run.statuses, run.output).toEqual({ 'test/notes.txtar': 'passed', 'test/own-port.txtar': 'passed' })
})

test('the monorepo runs with no build, and its scripts are chosen as the page says', async () => {
  const project = Project.fixture('monorepo', {
    'packages/cli/unit.test.ts': "import { test } from 'vitest'\ntest('unit', () => {})\n",
  })
  fs.mkdirSync(project.path('packages/cli/node_modules/@example'), { recursive: true })
  fs.symlinkSync(project.path('packages/core'), project.path('packages/cli/node_modules/@example/core'), 'junction')
  const [, shown] = /^"exports": (.*)/m.exec(page('monorepos'))
  expect(JSON.parse(project.read('packages/core/package.json')).exports).toEqual(JSON.parse(shown))
  const script = { 'packages/cli/test/greet.txtar': 'passed' }
  const unit = { 'packages/cli/unit.test.ts': 'passed' }
  for (const [args, expected, folder = '.'] of [
    [[], { ...script, ...unit }],
    [[], { ...script, ...unit }, 'packages/cli'],
    [['--project', 'cli', '.txtar'], script],
    [['--project', '!cli:scripts'], unit],
  ]) {
    const run = await project.run(args, { cwd: project.path(folder) })
    expect(run.statuses, run.output).toEqual(expected)
  }
})

test('the commands of the page on CI report a failure at its line, in one run and in shards', async () => {
  const [single, shard, merge] = [...page('ci').matchAll(/npx vitest (run .*(?:\n +--.*)?)/g)].map(([, text]) => text)
  const project = Project.fixture('demo', { 'test/wrong.txtar': 'exec greet Ada\nstdout Goodbye\n' })
  const vitest = (command) => project.vitest(command.split(/\s+/), { env: { CI: 'true' } })
  for (const number of [1, 2]) await vitest(shard.replaceAll('${{ matrix.shard }}', number))
  for (const command of [single, merge]) {
    fs.rmSync(project.path('junit.xml'), { force: true })
    const { all, exitCode } = await vitest(command)
    expect(exitCode, all).toBe(1)
    expect(all).toMatch(/^::error file=\S+wrong\.txtar,.*line=2,/m)
    expect(project.read('junit.xml')).toMatch(/<testsuites [^>]*tests="5" failures="1"/)
    expect(project.read('junit.xml')).toContain('test/wrong.txtar:2')
  }
})

test('the first command of the page on debugging shows the variables and the transcript, and keeps the files', async () => {
  const [, command] = /^npx vitest-testscript (.*)/m.exec(page('debugging'))
  const { all, exitCode } = await Project.fixture('demo').cli(command.split(' '))
  expect(exitCode, all).toBe(0)
  expect(all).toMatch(/HOME=[^]*> cmp stdout want/)
  const [kept] = /\S*testscript-kept-\S+script-greet/.exec(all)
  expect(fs.readFileSync(`${kept}/people.txt`, 'utf8')).toBe('Ada\n')
})
