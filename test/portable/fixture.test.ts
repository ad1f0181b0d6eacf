import { expect, test } from 'vitest'
import { Project } from '../support/project.ts'

const CALLER = `import { exec, execFile } from 'node:child_process'
import { promisify } from 'node:util'
const args = process.argv.slice(2)
// As tinyexec does, which puts the real npm first.
const env = { ...process.env, PATH: process.execPath.replace(/[^\\\\/]*$/, '') }
const calls = [promisify(execFile)('npm', args, { env }), promisify(exec)('npm "in a shell"', { env })]
console.log((await Promise.all(calls)).map(({ stdout }) => stdout).join())
`

const TESTS = `import { expect } from 'vitest'
import { test } from 'vitest-testscript/test'
test('passes', async ({ script }) => {
  const args = ['', 'a b', '"', 'x\\\\', 'a\\\\"b', '&^%PATH%', 'é']
  script.stub('npm', { stdout: 'one' })
  script.stub('npm', { pattern: 'shell', stdout: 'two' })
  expect((await script.exec('caller', args)).stdout).toBe('one,two\\n')
  expect(script.called('npm', { dir: '.', count: 2 }).map((call) => call.args).sort()).toEqual([args, ['in a shell']])
  script.stub('tool', { stdin: true })
  await script.exec('tool', [], { input: 'text' })
  expect(script.read('call-input')).toBe('text')
})
test('fails', ({ script }) => script.run(\`
  stub tool ^a$
  exists missing\`))
`

test('the fixture runs a program in bin, whose calls reach a stub word for word', async () => {
  const project = Project.with(
    { bin: { caller: './caller.js' } },
    { 'caller.js': CALLER, 'a.test.js': TESTS },
    { testTimeout: 60_000 },
  )
  const run = await project.run()
  expect(run.case('a.test.js', 'passes')).toMatchObject({ status: 'passed', message: '' })
  expect(run.case('a.test.js', 'fails').message).toMatch(/missing does not exist[^]*a\.test\.js:15:3/)
})
