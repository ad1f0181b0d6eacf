import fs from 'node:fs'
import { expect, test } from 'vitest'
import { repository } from './support/install.ts'
import { Project } from './support/project.ts'

test('the demo passes, and -u mends it after a change to the program', async () => {
  const project = Project.fixture('demo')
  expect(Object.values((await project.run()).statuses)).toEqual(Array(4).fill('passed'))
  project.write({ 'src/cli.ts': project.read('src/cli.ts').replace('Hello', 'Howdy') })
  const updating = await project.run(['-u'])
  expect(updating.exitCode, updating.output).toBe(0)
  expect(updating.output).toContain('Updated test/greet.txtar: section want')
  expect(updating.output).toContain('Updated test/pipeline.sh: EXPECT_OUTPUT')
  expect(project.read('test/greet.txtar')).toBe(
    fs.readFileSync(`${repository}/fixtures/demo/test/greet.txtar`, 'utf8').replace('Hello', 'Howdy'),
  )
})

test('fifty servers start, answer and stop in parallel', async () => {
  const project = Project.fixture('server')
  const script = `# TIMEOUT: 80s\n${project.read('test/serve.txtar')}`
  project.write(
    Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`test/serve${index || ''}.txtar`, script])),
  )
  const run = await project.run(['--maxWorkers=50'])
  expect(Object.values(run.statuses), run.output).toEqual(Array(50).fill('passed'))
})

test('the scaffolder passes', async () => {
  const run = await Project.fixture('scaffold').run()
  expect(Object.values(run.statuses), run.output).toEqual(['passed', 'passed'])
})
