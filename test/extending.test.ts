import fs from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { Project } from './support/project.ts'

test('the fixture passes, through the setup module and the builder', async () => {
  const run = await Project.fixture('extending').run(['--maxWorkers=1'])
  expect(run.case('test/lines.txtar').status).toBe('passed')
  expect(run.files['builder.test.ts'].cases.map(({ name, status }) => [name, status])).toEqual([
    ['region.sh', 'passed'],
    ['shout', 'passed'],
  ])
})

describe('custom commands', () => {
  const setup = `import fs from 'node:fs'
import { expect } from 'vitest'
import { type Script, defineSetup } from 'vitest-testscript/test'

export default defineSetup({
  commands: {
    async boom(_: Script): Promise<void> {
      throw new Error('went off')
    },
    same: (_, [a, b]) => expect({ value: a }).toEqual({ value: b }),
    soft: () => void expect.soft(1).toBe(2),
    buggy: (script) => (script as any).nothing(),
    picky: (script) => script.usage('usage: picky'),
    quiet() {},
    sleep: (script) => void (script.stderr = 'mine'),
    async everything(script, [source]) {
      script.defer(() => fs.appendFileSync(script.expand('$PROJECT_ROOT/order'), 'first,'))
      script.defer(() => fs.appendFileSync(script.expand('$PROJECT_ROOT/order'), script.read('made') + ','))
      script.cwd = 'sub'
      const { stdout } = await script.exec('tr', ['a-z', 'A-Z'], { input: script.read(source) })
      script.write('made', stdout.trim())
      script.setEnv('STATUS', String((await script.exec('sh', ['-c', 'exit 3'], { reject: false })).exitCode))
      await script.spawn('echo', ['behind'], { name: 'job' })
      script.log('did everything')
    },
  },
  async setup(script) {
    await new Promise((resolve) => setTimeout(resolve, 10))
    if (script.file.includes('bad-hook')) throw new Error('no database')
  },
  conditions: { later: async () => true, vague: () => 'yes' as any },
})`
  let project, run
  beforeAll(async () => {
    project = Project.with(
      { setup: 'setup.ts' },
      {
        'setup.ts': setup,
        'everything.txtar':
          'everything ../in\nexists made\nwait job\nstdout behind\nexec test $STATUS = 3\nexec false\n-- in --\nabc\n-- sub/x --\n',
        'buffers.txtar':
          'exec echo old\nquiet\nstdout old\nsleep\nstderr mine\n! stdout .\n! boom\n! same 1 2\n[!later] exec false\n',
        'boom.txtar': 'exec true\nboom\n',
        'same.txtar': 'same 1 2\n',
        'soft.txtar': 'soft\n',
        'quiet.txtar': '! quiet\n',
        'buggy.txtar': '! buggy\n',
        'picky.txtar': '# XFAIL: x\n! picky\n',
        'vague.txtar': '[vague] exec true\n',
        'bad-hook.txtar': '# XFAIL: x\nexec false\n',
      },
    )
    fs.symlinkSync(new Project({ 'far.txtar': 'quiet' }).path('far.txtar'), project.path('linked.txtar'))
    run = await project.run(['--maxWorkers=2'])
  })

  test('can do what built-ins can, and clean up in reverse whatever the verdict', () => {
    expect(run.case('everything.txtar')).toMatchObject({ line: 6, message: expect.stringContaining('did everything') })
    expect(run.case('linked.txtar').status).toBe('passed')
    expect(project.read('order')).toBe('ABC,first,')
    expect(run.case('buffers.txtar')).toMatchObject({ status: 'passed', message: '' })
  })

  test("an error shows the script's line and the command's", () => {
    expect(run.case('boom.txtar').line).toBe(2)
    expect(run.output).toMatch(/boom: went off[^]*❯ boom\.txtar:2:1[^]*❯ setup\.ts:8:13/)
  })

  test.for([
    ['same', "+   value: '1'"],
    ['soft', 'expected 1 to be 2'],
    ['quiet', 'quiet succeeded, but was expected to fail'],
    ['buggy', 'TypeError'],
    ['picky', 'usage: picky'],
    ['vague', 'must give true or false'],
    ['bad-hook', 'setup: no database'],
  ])('%s.txtar fails', ([name, reason]) => {
    expect(run.case(`${name}.txtar`)).toMatchObject({ status: 'failed', message: expect.stringContaining(reason) })
  })

  test('a mistake in the module fails the scripts, by name', async () => {
    const broken = await Project.with(
      { setup: 'setup.js' },
      { 'setup.js': 'export default { comands: {} }', 'a.txtar': 'exec true' },
    ).run()
    expect([broken.exitCode, broken.output]).toEqual([1, expect.stringContaining('did you mean "commands"?')])
  })
})

describe('the builder, with no plugin', () => {
  const builder = (call) =>
    `import fs from 'node:fs'\nimport { beforeEach } from 'vitest'\nimport { run } from 'vitest-testscript/test'\n${call}.execute()`
  const meet = (mine, other) => `mkdir $PROJECT_ROOT/${mine}\nwaitfor file $PROJECT_ROOT/${other}\n`
  let project, run
  beforeAll(async () => {
    project = new Project({
      'a.test.js': builder("run('data', { bin: { tool: 'tool.js' }, txtar: { dialect: 'rs' }, setup: 'setup.js' })"),
      'tool.js': 'console.log("a b")',
      'setup.js': 'export default { conditions: { yes: true } }',
      'data/tool.txt': '[yes] tool\nstdout "a b"\n',
      'data/tool.txtar': 'exec printf new\ncmp stdout want\n-- want --\nold\n',
      'data/deploy.sh': '# DESCRIPTION: no test\n: >deployed\n',
      'data/deeper/no.txtar': 'exec false',
      'meet/1.txtar': meet('one', 'two'),
      'meet/2.txtar': meet('two', 'one'),
      'meet.test.js': builder("run('meet')"),
      'hooks/a.txtar': 'exists $PROJECT_ROOT/prepared\n',
      'hooks.test.js': builder(
        "beforeEach(async () => { await new Promise((done) => setTimeout(done, 200)); fs.writeFileSync('prepared', '') })\nrun('hooks')",
      ),
      'empty/README.md': '',
      'empty.test.js': builder("run('empty')"),
      'absent.test.js': builder("run('absent')"),
    })
    run = await project.run()
  })

  test('runs the scripts of one directory, under unique names', () => {
    expect(run.files['a.test.js'].cases.map(({ name, status }) => [name, status])).toEqual([
      ['tool', 'passed'],
      ['tool #2', 'failed'],
    ])
    expect(run.output).toMatch(/❯ data\/tool\.txtar:2:1\n +1\| exec printf new/)
    expect(project.exists('deployed')).toBe(false)
  })

  test('runs them at once, but after their beforeEach', () => {
    expect([run.statuses['meet.test.js'], run.statuses['hooks.test.js']]).toEqual(['passed', 'passed'])
  })

  test('a directory with no scripts is an error', () => {
    expect(run.files['empty.test.js'].message).toContain('there are no scripts in')
    expect(run.files['absent.test.js'].message).toContain('there is no directory')
  })

  test('updates', async () => {
    const { exitCode, output } = await project.run(['a.test', '--update=all'])
    expect([exitCode, output]).toEqual([0, expect.stringContaining('tool.txtar: section want')])
  })
})
