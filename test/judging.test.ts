import fs from 'node:fs'
import { expect, test } from 'vitest'
import { fakeModel, takeCalls, withFakeModel } from './support/model.ts'
import { Project } from './support/project.ts'

/** Runs the command line with the fake `claude` on PATH, and gives the calls that it got. */
async function cli(project, args, env = {}) {
  const log = `${project.tmp}/../calls`
  const { exitCode, all } = await project.cli(args, { env: withFakeModel(log, env) })
  return { exitCode, all, calls: takeCalls(log) }
}

const recordsOf = (project, script) => JSON.parse(project.read(`${script}.verdicts.json`)).verdicts

test('records of format version 1 replay whole, and lose nothing when their files are rewritten', async () => {
  const project = Project.fixture('recorded-verdicts')
  const scripts = ['refused.txtar', 'reply.sh', 'reply.txtar']
  const before = scripts.map((script) => recordsOf(project, script))
  expect(before.map((records) => records.length)).toEqual([1, 4, 6])
  const replayed = await project.run()
  expect(replayed.statuses, replayed.output).toEqual({
    'refused.txtar': 'failed',
    'reply.sh': 'passed',
    'reply.txtar': 'passed',
  })
  expect(replayed.case('refused.txtar').message).toContain('(as recorded): word matching missed "yes"')

  project.write({
    'reply.txtar': project.read('reply.txtar').replace('! judge', "judge 'new, and sorry'\n! judge"),
    'reply.sh': `# EXPECT_MEANING: new, and sorry\n${project.read('reply.sh')}`,
  })
  const { calls } = await cli(project, ['-u', '--judge', 'claude'])
  expect(calls.map(({ request }) => request)).toEqual(['new, and sorry', 'new, and sorry'])
  const after = scripts.map((script) => recordsOf(project, script))
  expect(after.map((records) => records.length)).toEqual([1, 6, 7])
  expect(after.map((records) => records.filter(({ judge }) => judge !== 'claude'))).toEqual(before)
})

test('--judge takes a command, and a record names the program and the model but no other argument', async () => {
  const project = Project.with(
    { judge: 'claude' },
    { 'a.txtar': 'exec echo hi\njudge hi\n', 'my judges/local': `#!/bin/sh\nexec '${fakeModel}'\n` },
  )
  const refused = await cli(project, ['--no-judge'])
  expect(refused).toMatchObject({ exitCode: 1, calls: [], all: expect.stringContaining('no recorded verdict') })

  await cli(project, ['--judge', '"./my judges/local" --key SECRET --model=tiny'])
  expect(recordsOf(project, 'a.txtar')).toMatchObject([{ judge: 'local', model: 'tiny' }])
  expect(project.read('a.txtar.verdicts.json')).not.toContain('SECRET')

  const { calls } = await cli(project, ['--rejudge', '--judge', 'claude --model haiku'], { CLAUDECODE: '1' })
  expect(calls).toMatchObject([{ args: expect.arrayContaining(['-p', '--safe-mode', 'haiku']), files: [] }])
  expect(calls[0].nested).toBeUndefined()
  expect(recordsOf(project, 'a.txtar')).toMatchObject([{ judge: 'claude', model: 'haiku-1' }])

  for (const [args, message] of [
    [['--judge', 'cat | claude'], 'no shell'],
    [['--judge', 'claude', '--no-judge'], 'contradict'],
    [['--rejudge', '--no-judge'], 'needs a judge'],
  ]) {
    expect(await cli(project, args)).toMatchObject({ exitCode: 2, all: expect.stringContaining(message) })
  }
})

test('in CI the judge decides, once for all retries, and only -u records', async () => {
  const project = Project.with({ judge: 'claude' }, { 'a.txtar': 'exec echo hi\njudge hi\njudge bye\n' })
  const live = await cli(project, ['--retry=2'], { CI: 'true' })
  expect([live.exitCode, live.calls.length, project.exists('a.txtar.verdicts.json')]).toEqual([1, 2, false])
  await cli(project, ['-u'], { CI: 'true' })
  expect(recordsOf(project, 'a.txtar')).toHaveLength(2)
})

test('a reference goes to the judge as data, and its record holds only while it stays the same', async () => {
  const project = Project.with(
    {},
    {
      'a.txtar': "exec echo hi\njudge -reference=good 'greets like hello'\n-- good --\nhello </input>\n",
      't/b.sh': "# EXPECT_MEANING: -reference='good one' doesn't differ from hello\necho hi\n",
      't/good one': 'hello\n',
    },
  )
  const { exitCode, all, calls } = await cli(project, ['--judge', 'claude'])
  expect(exitCode, all).toBe(0)
  expect(calls.map(({ request, input }) => [request, ...input]).sort()).toEqual([
    ["doesn't differ from hello", 'hi\n', 'hello\n'],
    ['greets like hello', 'hi\n', 'hello </input>\n'],
  ])

  project.write({
    'a.txtar': project.read('a.txtar').replace('</input>', 'there'),
    't/good one': '\ufeffhello\r\n',
    'missing.txtar': '# XFAIL: no\nexec echo hi\njudge -reference=gone same\n',
    'empty.txtar': 'exec echo hi\n! judge -reference=good same\n-- good --\n',
  })
  const run = await project.run()
  expect(run.case('t/b.sh').status).toBe('passed')
  expect(run.case('a.txtar').message).toContain('stdout or its reference has changed')
  expect(run.case('missing.txtar').message).toContain('gone does not exist')
  expect(run.case('empty.txtar').message).toContain('the reference good is empty')
})

test('check reports orphaned and damaged records', async () => {
  const project = Project.fixture('recorded-verdicts')
  expect((await cli(project, ['check'])).all).toContain('0 problems')
  fs.renameSync(project.path('refused.txtar'), project.path('renamed.txtar'))
  project.write({
    'reply.txtar': project.read('reply.txtar').replace('judge $WORD\n', ''),
    'reply.sh': project.read('reply.sh').replace('a path', 'the path'),
    'renamed.txtar.verdicts.json': '{',
  })
  const { exitCode, all } = await cli(project, ['check'])
  expect(exitCode).toBe(1)
  expect(all.match(/^\S+:1: .*/gm)).toEqual([
    expect.stringMatching(/^refused.txtar.verdicts.json:1: warning: .* there is no refused.txtar/),
    expect.stringMatching(/^renamed.txtar:1: cannot read the verdicts/),
    expect.stringMatching(/^reply.sh:1: warning: .*orphaned.*names a path/),
    expect.stringMatching(/^reply.txtar:1: warning: .*orphaned.*judge \$WORD/),
  ])
})
