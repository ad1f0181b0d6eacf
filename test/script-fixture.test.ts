import { expect, test } from 'vitest'
import { expectNothingLeft, uniqueSeconds } from './support/processes.ts'
import { Project } from './support/project.ts'
import { watch } from './support/watching.ts'

const IMPORTS = "import { expect, vi } from 'vitest'\nimport { test } from 'vitest-testscript/test'\n"

test("the manual's examples pass, and the fixture's programs are covered", async () => {
  const project = Project.fixture('world')
  const run = await project.run(['--coverage', '--coverage.reporter=json-summary'])
  expect(Object.values(run.statuses), run.output).toEqual(Array(5).fill('passed'))
  const summary = JSON.parse(project.read('coverage/coverage-summary.json'))
  expect(summary[project.path('src/greet.ts')].lines).toMatchObject({ total: 1, covered: 1 })
})

test('the fixture passes, fails, skips and cleans up as a script does', async () => {
  const seconds = uniqueSeconds()
  const source = `${IMPORTS}
interface Erased {
  line: number
}
test('passes', async ({ script }) => {
  vi.useFakeTimers()
  script.stub('npm', { pattern: /^-v$/, stdout: '11' })
  const url = await script.server('API')
  script.route('POST', '/a', { body: { ok: true } })
  expect((await script.exec('npm', ['-v'])).stdout).toBe('11')
  expect(script.called('npm', { count: 1 })).toMatchObject([{ args: ['-v'] }])
  expect((await script.fetch(url + '/a', { body: 'x' })).body).toBe('{"ok":true}')
  await script.spawn('sleep', ['${seconds}'])
  await script.run(\`
    exec echo $REGION $HOOK
    cmp stdout want
    custom
    stop
    exec false
    -- want --
    eu ran
  \`)
  await expect(script.exec('false')).rejects.toThrow('status 1')
  vi.useRealTimers()
})
test('has its own directory', ({ script }) => script.run('! exists want'))
test('line', ({ script }) =>
  script.run(\`
    exec echo one
    stdout two
  \`))
test('method', async ({ script }) => {
  await script.exec('false')
})
test('assertion', async ({ script }) => {
  await script.exec('echo', ['a b'])
  expect(script.stdout).toBe('c')
})
test('swallowed', async ({ script }) => {
  script.stub('npm', { pattern: '^a$' })
  await script.exec('npm', ['b'], { reject: false })
})
test('forgotten', ({ script }) => {
  script.exec('sleep', ['${seconds}'])
})
test('hangs', { timeout: 1500 }, ({ script }) => script.exec('sleep', ['${seconds}']))
test('skips', ({ script }) => script.run('skip'))
test('header', ({ script }) => script.run('# XFAIL: no\\nexec false'))
`
  const project = Project.with(
    { env: { REGION: 'eu' }, setup: './setup.ts' },
    {
      'setup.ts': `import { defineSetup } from 'vitest-testscript/test'
export default defineSetup({ setup: (script) => script.setEnv('HOOK', 'ran'), commands: { custom() {} } })`,
      'a.test.ts': source,
    },
    { testTimeout: 60_000 },
  )
  const run = await project.run()
  const lineOf = (text) => source.split('\n').findIndex((line) => line.includes(text)) + 1
  const failed = (message, text) => ({
    status: 'failed',
    message: expect.stringMatching(message),
    ...(text && { line: lineOf(text) }),
  })
  expect(Object.fromEntries(run.files['a.test.ts'].cases.map((each) => [each.name, each])), run.output).toMatchObject({
    passes: { status: 'passed' },
    'has its own directory': { status: 'passed' },
    line: failed(/> exec echo one/, 'stdout two'),
    method: failed(/false exited with status 1/, "await script.exec('false')"),
    assertion: failed(/> exec echo 'a b'\n\[stdout\]\na b/),
    swallowed: failed(/no stub matches the call: npm b/, 'reject: false'),
    forgotten: failed(/ended before script.exec did; await it/, "  script.exec('sleep'"),
    hangs: { status: 'failed' },
    skips: { status: 'skipped' },
    header: failed(/takes no TIMEOUT or XFAIL/),
  })
  expect(run.output).toContain('Test timed out in 1500ms')
  expect(run.output).not.toContain('Unhandled')
  await expectNothingLeft(project, seconds)
})

test('a test that uses the fixture runs again when a program changes', async () => {
  const project = Project.with(
    { bin: { tool: './tool.js' } },
    { 'tool.js': 'console.log(1)', 'a.test.js': `${IMPORTS}test('a', ({ script }) => script.run('tool\\nstdout 1'))` },
    { testTimeout: 60_000 },
  )
  const { first, next } = await watch(project)
  expect(first).toEqual({ 'a.test.js': 'passed' })
  expect(await next({ 'tool.js': 'console.log(2)' })).toEqual({ 'a.test.js': 'failed' })
})
