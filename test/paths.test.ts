import { expect, test } from 'vitest'
import { configFor, Project } from './support/project.ts'

const FILES = {
  'unit.test.js': "import { expect, test } from 'vitest'\ntest('sum', () => expect(1 + 1).toBe(3))",
  '(a) [b]/{c,d}!.txtar': 'exec true',
}
const STATUSES = { 'unit.test.js': 'failed', '(a) [b]/{c,d}!.txtar': 'passed' }

test.for(['app (1)/project', '[id] {a,b}/!x +(y) @(z) $&', 'a*b/**'])(
  'a project in %s keeps its own tests',
  async (name) => {
    const run = await new Project({ 'vitest.config.js': configFor(), ...FILES }, { name }).run()
    expect(run.statuses, run.output).toEqual(STATUSES)
  },
)

test('so does one whose config lies in such a folder below the root', async () => {
  const project = new Project({ 'config (1)/vitest.config.js': configFor(), ...FILES }, { name: '[app]' })
  const run = await project.run(['--config', 'config (1)/vitest.config.js', '--root', '.'])
  expect(run.statuses, run.output).toEqual(STATUSES)
})
