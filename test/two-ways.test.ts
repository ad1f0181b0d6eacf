import fs from 'node:fs'
import { expect, test } from 'vitest'
import { emulator } from '../packages/craftos/test/support.ts'
import { Project } from './support/project.ts'

// The generated module in Vitest's own workers defines what is right. The pool must give the same report.

/** A setup module that imports Vitest needs one of its workers. */
const CONFIG = `import testscript from 'vitest-testscript'
const { WAY, LUA, SETUP } = process.env
const options = { sh: { shell: ['sh', 'bash'] }, craftos: LUA ? { executable: ${JSON.stringify(emulator)}, timeout: 0, watchdog: 0 } : false }
export default {
  plugins: [testscript({ ...options, setup: WAY === 'workers' ? 'setup.js' : SETUP })],
  resolve: { alias: { '~': import.meta.dirname } },
  test: { includeTaskLocation: true, maxWorkers: 1, cache: false, env: { FROM_CONFIG: 'yes' }, retry: process.env.RETRY ? { count: 1, delay: 1, condition: /differ/ } : 0 },
}`

/** Writes down all that a reporter can see, but for times. */
const RECORDER = `import fs from 'node:fs'
const errorsOf = (errors) => errors?.map(({ name, message, stacks, actual, expected, diff }) =>
  name === 'ScriptError' ? { message, stacks, actual, expected, diff } : { message })
function describe(each) {
  const { id, type, name, fullName, location, tags } = each
  const common = { id, type, name, fullName, location, tags, meta: { ...each.meta() }, mode: each.options?.mode }
  if (type !== 'test') return { ...common, state: each.state(), errors: errorsOf(each.errors()), children: [...each.children].map(describe) }
  const { state, errors, note } = each.result()
  const { retryCount, repeatCount, flaky } = each.diagnostic() ?? {}
  const annotations = each.annotations().map(({ message, type }) => ({ message, type }))
  return { ...common, state, note, errors: errorsOf(errors), retryCount, repeatCount, flaky, annotations }
}
export default class {
  events = {}
  constructor() {
    for (const hook of ['ModuleQueued', 'ModuleCollected', 'ModuleStart', 'ModuleEnd', 'SuiteReady', 'SuiteResult', 'CaseReady', 'CaseResult'])
      this['onTest' + hook] = (each) => void (this.events[(each.module ?? each).relativeModuleId] ??= []).push(hook + ' ' + (each.name ?? ''))
  }
  logs = []
  onUserConsoleLog({ taskId, content }) { this.logs.push(taskId + content) }
  onTestRunEnd(modules, errors, reason) {
    const files = Object.fromEntries(modules.map((each) => [each.relativeModuleId, describe(each)]))
    const inWorkers = modules.some((each) => each.diagnostic().prepareDuration > 0)
    fs.writeFileSync('../record.json', JSON.stringify({ inWorkers, files, events: this.events, logs: this.logs.sort(), errors: errorsOf(errors), reason }))
  }
}`

const project = new Project({
  'vitest.config.js': CONFIG,
  'recorder.js': RECORDER,
  'setup.js': "import 'vitest'\nexport { default } from './commands.ts'",
  'commands.ts': `import { defineSetup } from 'vitest-testscript/test'
import { check } from '~/check.ts'
let calls: number = 0
export default defineSetup({
  setup: (script) => script.setEnv('REGION', process.env.FROM_CONFIG),
  commands: { same: async (script, [a, b]) => check(a, b), count: (script) => script.log(String(++calls)) },
  conditions: { eu: (script) => script.getEnv('REGION') === 'yes', never: false },
})`,
  'check.ts': `import assert from 'node:assert/strict'
type Text = string

export function check(a: Text, b: Text): void {
  assert.equal(a, b)
}`,
  // Vitest takes the largest file first.
  'diff.txtar': `exec echo got\ncmp stdout want\n-- want --\nwanted\n-- padding --\n${'x'.repeat(500)}\n`,
  'pass.txtar': '# DESCRIPTION: "odd" \\ name\nexec echo $FROM_CONFIG\nstdout yes\n',
  'custom/a.txtar': '[!eu] stop\n[never] stop\ncount\ncount\n! same 1 2\nsame a b\n',
  'custom/b.txtar': 'count\nexec false\n',
  'skip.txtar': "skip 'not today'\n",
  'xfail.txtar': '# XFAIL: known\nexec false\n',
  'warns.txtar': '! exec no-such-program\n',
  'flaky.txtar': "exec sh -c '! mkdir $0 2>/dev/null' $PROJECT_ROOT/tried\n",
  'format.txtar': 'exec echo {}\nformat json\n',
  'unreadable.txtar': Buffer.from('\ufeffexec true', 'utf16le'),
  'deep/shells.sh': '# EXPECT_OUTPUT: yes\necho $FROM_CONFIG${NODE_ENV}${VITEST}\n',
  'spec/groups_spec.lua': `describe('outer', function()
  it('first', function() print('hello') end)
  describe('inner', function()
    it('second', function() expect(1):eq(2) end)
    pending('later')
  end)
end)
it('last', function() end)
`,
})

const OUTPUTS = ['json', 'junit', 'tap-flat']

async function record(way, args, env) {
  fs.rmSync(project.path('tried'), { force: true, recursive: true })
  const reporters = ['verbose', 'github-actions', './recorder.js', ...OUTPUTS].map((name) => `--reporter=${name}`)
  const outputs = ['--outputFile.json=../report.json', '--outputFile.junit=../report.xml']
  const { exitCode, stdout, stderr } = await project.vitest(
    ['run', ...reporters, ...outputs, ...(env?.SETUP ? [] : ['--exclude=custom']), ...args],
    {
      env: { WAY: way, ...env },
    },
  )
  const timeless = (text) =>
    text
      .replace(/("(startTime|endTime|duration)":|(time|timestamp)=")[^,}"]+|(time=| )[\d.]+m?s\b/g, '')
      .replace(/^ +(Start at|Duration) .*|^Note: setup.js imports vitest.*/gm, '')
      .split('\n')
      .filter((line) => line.trim())
      .sort()
  return {
    exitCode,
    ...JSON.parse(project.read('../record.json')),
    printed: timeless(`${stdout}\n${stderr}`),
    junit: timeless(project.read('../report.xml')),
    json: timeless(project.read('../report.json')),
  }
}

const ORDER =
  /^ModuleQueued \nModuleCollected \n(ModuleStart \n(Suite.*\n|CaseReady (.*)\nCaseResult \3\n)*|(CaseResult .*\n)+ModuleStart \n)ModuleEnd $/
const LUA = { LUA: '1' }

test.for([
  ['no filter', [], LUA],
  ['a name', ['-t', 'outer (> )?inner|odd|\\[bash'], LUA],
  ['a name across groups', ['-t', 'outer first', 'spec'], LUA],
  ['lines', ['spec/groups_spec.lua:4', 'pass.txtar:1', 'skip.txtar:9'], LUA],
  ['tags', ['--tags-filter', 'not (bas* and !format) || semantic']],
  ['--retry', ['--retry=2']],
  ['a retry with a condition', [], { RETRY: '1' }],
  ['a setup module', ['custom', 'shells'], { SETUP: 'commands.ts' }],
  ['--shard', ['--shard=2/3']],
])('the pool reports what workers do, with %s', async ([, args, env]) => {
  const { inWorkers: stock, ...expected } = await record('workers', args, env)
  const { inWorkers: own, ...actual } = await record('pool', args, env)
  expect([stock, own]).toEqual([true, false])
  expect(Object.keys(expected.files)).not.toEqual([])
  // A worker's updates can overtake one another on their way to a reporter, so only the pool's order is certain.
  const unordered = ({ events, ...rest }) => ({
    ...rest,
    events: Object.entries(events)
      .flatMap(([file, names]) => names.map((name) => `${file} ${name}`))
      .sort(),
  })
  expect(unordered(actual)).toEqual(unordered(expected))
  for (const names of Object.values(actual.events)) expect(names.join('\n')).toMatch(ORDER)
})

// What becomes of the files that have not started differs between runs of stock Vitest too.
test('with --bail, both stop at the same failure', async () => {
  const ran = async (way) => {
    const { exitCode, reason, files } = await record(way, ['--bail=1', '--retry=1'])
    const cases = Object.values(files).flatMap(({ children }) => children)
    return { exitCode, reason, cases: cases.filter(({ state }) => state === 'passed' || state === 'failed') }
  }
  const expected = await ran('workers')
  expect(expected).toMatchObject({ exitCode: 1, cases: [{ name: 'diff', retryCount: 1 }] })
  expect(await ran('pool')).toEqual(expected)
})

test('both list the same cases, and run none', async () => {
  fs.rmSync(project.path('tried'), { force: true, recursive: true })
  const list = async (WAY) => {
    const { stdout } = await project.vitest(['list', '--json', '--no-static-parse', 'flaky', 'shells'], {
      env: { WAY },
    })
    return JSON.parse(stdout).sort((a, b) => a.name.localeCompare(b.name))
  }
  const expected = await list('workers')
  expect(expected).toHaveLength(3)
  expect(await list('pool')).toEqual(expected)
  expect(project.exists('tried')).toBe(false)
})
