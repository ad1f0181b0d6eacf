import fs from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { repository } from './support/install.ts'
import { Project } from './support/project.ts'
import { asOrdinaryUser } from './support/users.ts'
import { watch } from './support/watching.ts'

const page = fs.readFileSync(`${repository}/docs/prompts.md`, 'utf8')
const blocks = [...page.matchAll(/^```\w*\n(.*?)^```$/gms)].map(([, text]) => text)

function fixture(files) {
  const project = Project.fixture('prompts', files)
  if (!project.exists('node_modules/@clack'))
    fs.symlinkSync(`${repository}/node_modules/@clack`, project.path('node_modules/@clack'), 'junction')
  return project
}

test('the scripts of the manual pass for an ordinary user, and cover the wizard', async () => {
  const project = fixture({ 'test/pipe.txtar': blocks.find((text) => text.startsWith('pipe')) })
  expect(blocks.slice(0, 2)).toEqual([project.read('test/create.txtar'), project.read('test/cancel.txtar')])
  const run = await project.run(['--coverage', '--coverage.reporter=json-summary'], asOrdinaryUser(project, repository))
  expect(Object.values(run.statuses), run.output).toEqual(Array(3).fill('passed'))
  const { lines } = JSON.parse(project.read('coverage/coverage-summary.json'))[project.path('create-app.ts')]
  expect(lines.pct).toBe(100)
})

test('a failure shows the screen, in colour on the console and plain in a JSON report', async () => {
  const project = fixture({
    'test/create.txtar': 'term -size=40x24 create-app\ntype demo\npress enter\ngrep Templates screen\n',
  })
  const run = await project.run(['create'], { env: { NO_COLOR: undefined, FORCE_COLOR: '1' } })
  const frame = blocks.find((text) => text.includes('[keys]')).trimEnd()
  const { message } = run.files['test/create.txtar'].cases[0]
  expect(message).toContain(frame)
  expect(message).not.toContain('\x1b')
  expect(stripVTControlCharacters(run.output)).toContain(frame)
  expect(run.output).toContain('\x1b[0;36m◆')
})

test('watch mode reruns a dialogue when its program changes', async () => {
  const project = fixture()
  const { first, next } = await watch(project)
  expect(first).toEqual({ 'test/create.txtar': 'passed', 'test/cancel.txtar': 'passed' })
  const changed = { 'create-app.ts': project.read('create-app.ts').replace('Created', 'Made') }
  expect(await next(changed)).toEqual({ 'test/create.txtar': 'failed', 'test/cancel.txtar': 'passed' })
})

test('with no pseudo-terminal, one message says what to install, and other scripts run', async () => {
  const project = fixture({
    'test/plain.txtar': 'exec node --version\n',
    'hide.cjs': `const Module = require('node:module')
const load = Module._load
Module._load = (name, ...rest) => load(name.replace('@lydell/node-pty-', '@lydell/absent-'), ...rest)\n`,
  })
  const run = await project.run([], { env: { NODE_OPTIONS: `--require ${project.path('hide.cjs')}` } })
  expect(run.statuses).toEqual({
    'test/create.txtar': 'failed',
    'test/cancel.txtar': 'failed',
    'test/plain.txtar': 'passed',
  })
  expect(run.output.match(/term needs a pseudo-terminal: run "npm install .*node-pty"/g), run.output).toHaveLength(1)
})
