import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { expectNothingLeft, uniqueSeconds, until } from './support/processes.ts'
import { Project } from './support/project.ts'
import { watch } from './support/watching.ts'

const files = {
  'src/cli.ts': "import { word } from './word.ts'\nconsole.log(word)\n",
  'src/word.ts': "export const word: string = 'hi'\n",
  'bin/other': '#!/bin/sh\necho other\n',
  'bin/wrapper': '#!/bin/sh\ngreet\n',
  'helper.sh': 'greet\n',
  'word.test.js': "import { test } from 'vitest'\nimport './src/word.ts'\ntest('loads', () => {})\n",
  'direct.txtar': 'greet\nstdout hi\n',
  'wrapped.txtar': 'wrapper\nstdout hi\n',
  'helped.sh': '# EXPECT_OUTPUT: hi\nsh ./helper.sh\n',
  'unrelated.txtar': 'other\nstdout other\n',
  'plain.sh': '# EXPECT_EXIT: 0\n',
}
const options = { bin: { greet: 'src/cli.ts', other: 'bin/other', wrapper: 'bin/wrapper' } }
const greeting = (state) => ({ 'direct.txtar': state, 'wrapped.txtar': state, 'helped.sh': state })

test('a change reruns the scripts that can reach it, and no others', async () => {
  const project = Project.with(options, files)
  const { first, next } = await watch(project)
  expect(Object.values(first)).toEqual(Array(6).fill('passed'))

  expect(await next({ 'direct.txtar': 'greet\nstdout ^hi$\n' })).toEqual({ 'direct.txtar': 'passed' })
  expect(await next({ 'src/word.ts': "export const word = 'ho'\n" })).toEqual({
    ...greeting('failed'),
    'word.test.js': 'passed',
  })
  expect(await next({ 'src/cli.ts': "import { word } from './new.ts'\nconsole.log(word)\n" })).toEqual(
    greeting('failed'),
  )
  expect(await next({ 'src/new.ts': "export const word = 'hi'\n" })).toEqual(greeting('passed'))
  expect(await next({ 'helper.sh': 'greet; greet\n' })).toEqual({ 'helped.sh': 'failed' })
  const replace = () => {
    project.write({ 'node_modules/built': '#!/bin/sh\necho changed\n' })
    fs.renameSync(project.path('node_modules/built'), project.path('bin/other'))
  }
  expect(await next(replace)).toEqual({ 'unrelated.txtar': 'failed' })
  expect(await next(() => fs.rmSync(project.path('src/new.ts')))).toEqual(greeting('failed'))
})

test('scripts come and go, and so do the headers of a .sh file', async () => {
  const shell = '#!/bin/sh\nexec sh "$@"\n'
  const outside = new Project({ mysh: shell })
  const project = Project.with(
    { sh: { shell: outside.path('mysh') } },
    { 'a.sh': '# EXPECT_EXIT: 0\n', 'b.sh': 'true\n' },
  )
  const { first, next } = await watch(project)
  expect(first).toEqual({ 'a.sh': 'passed' })

  expect(await next({ 'new.txtar': 'exec false\n' })).toEqual({ 'new.txtar': 'failed' })
  expect(await next(() => fs.renameSync(project.path('new.txtar'), project.path('renamed.txtar')))).toEqual({
    'renamed.txtar': 'failed',
  })
  expect(await next({ 'b.sh': '# EXPECT_EXIT: 0\ntrue\n' })).toEqual({ 'b.sh': 'passed' })
  project.write({ 'b.sh': 'true\n', 'c.sh': '# EXPECT_EXIT: 0\n' })
  expect(await next()).toEqual({ 'c.sh': 'passed' })
  fs.rmSync(project.path('c.sh'))
  await sleep(500)
  expect(await next(() => outside.write({ mysh: `${shell}# rebuilt\n` }))).toEqual({ 'a.sh': 'passed' })
})

test('a save is not missed if the file is seen while it is empty', async () => {
  const project = Project.with({}, { 'a.sh': '# EXPECT_EXIT: 0\n', 'b.sh': 'true\n' })
  const { next } = await watch(project)
  const saveSlowly = (file) => async () => {
    project.write({ [file]: '' })
    await sleep(25)
    project.write({ [file]: '# EXPECT_EXIT: 0\nfalse\n' })
  }
  for (const file of ['a.sh', 'b.sh', 'new.sh']) expect(await next(saveSlowly(file))).toEqual({ [file]: 'failed' })
})

const saves = {
  'a helper that a .sh test names': [
    { 'held.sh': '# EXPECT_OUTPUT: old\nsh ./helper.sh\nHOLD\n', 'helper.sh': 'echo old\n' },
    { 'helper.sh': 'echo new\n' },
  ],
  'a file that a .txtar script names': [
    { 'held.txtar': "exec cat $SCRIPT_DIR/word\nstdout old\nexec sh -c 'HOLD'\n", word: 'old\n' },
    { word: 'new\n' },
  ],
  "a new script in a builder's folder": [
    {
      'data/held.txt': "exec sh -c 'HOLD'\n",
      'held.test.js': "import { run } from 'vitest-testscript/test'\nrun('data').execute()",
    },
    { 'data/new.txt': 'exec false\n' },
  ],
}

test.for(Object.keys(saves))('%s, saved during a run, sets off another', async (name) => {
  const gate = new Project({})
  const hold = `touch ${gate.path('reached')}; while [ -e ${gate.path('shut')} ]; do sleep 0.05; done`
  const [before, save] = saves[name]
  const project = Project.with(
    {},
    Object.fromEntries(Object.entries(before).map(([file, text]) => [file, text.replace('HOLD', hold)])),
  )
  const { first, next } = await watch(project)
  const [testFile] = Object.keys(first)
  fs.rmSync(gate.path('reached'))
  gate.write({ shut: '' })
  const overtaken = next({ [testFile]: `${project.read(testFile)}\n` })
  await until(() => fs.existsSync(gate.path('reached')))
  project.write(save)
  fs.rmSync(gate.path('shut'))
  expect(await overtaken).toEqual({ [testFile]: 'passed' })
  expect(await next()).toEqual({ [testFile]: 'failed' })
})

test.for([
  ['adds to a file', 'echo >>out.log', 2, 1],
  ['backdates a file', 'echo >>out.log; touch -t 200101010000 out.log', 2, 1],
  ['makes a file and removes it', 'echo >out.log; sleep 1; rm out.log', 2, 1],
  ['makes a new file each time', 'echo >./out/$$', 4, 4],
])('a script that %s does not set itself off for ever', async ([, command, atFirst, later]) => {
  const script = `# EXPECT_EXIT: 0\n${command}\n`
  const project = Project.with({}, { 'other.sh': '# EXPECT_EXIT: 0\n', 'out/keep': '' })
  const { next, output } = await watch(project)
  for (const runs of [atFirst, later]) {
    project.write({ 'writer.sh': `${script}# ${output().length}\n` })
    for (let run = 0; run < runs; run++) expect(await next()).toEqual({ 'writer.sh': 'passed' })
    await until(() => output().includes('so it is taken for their output'))
    await sleep(500)
    expect(await next({ 'other.sh': `# EXPECT_EXIT: 0\n# ${output().length}\n` })).toEqual({ 'other.sh': 'passed' })
  }
})

test("the setup module, and a builder's scripts and programs, are watched too", async () => {
  const nap = uniqueSeconds()
  const project = Project.with(
    { setup: 'setup.js', txtar: { exclude: ['data'] } },
    {
      'setup.js':
        "import { word } from './word.js'\nexport default { commands: { say: (script) => void (script.stdout = word) } }",
      'word.js': "export const word = 'hi'",
      'say.txtar': `exec sleep ${nap} &\nsay\nstdout hi\n`,
      'tool.js': 'console.log(1)',
      'data/tool.txtar': 'tool\nstdout 1\n',
      'builder.test.js':
        "import { run } from 'vitest-testscript/test'\nrun('data', { bin: { tool: 'tool.js' } }).execute()",
    },
  )
  const { next, vitest } = await watch(project)
  expect(await next({ 'word.js': "export const word = 'ho'" })).toEqual({ 'say.txtar': 'failed' })
  expect(await next({ 'tool.js': 'console.log(2)' })).toEqual({ 'builder.test.js': 'failed' })
  expect(await next({ 'data/tool.txtar': 'tool\nstdout 2\n' })).toEqual({ 'builder.test.js': 'passed' })
  expect(await next({ 'data/new.txt': 'exec false\n' })).toEqual({ 'builder.test.js': 'failed' })
  vitest.kill('SIGKILL')
  await expectNothingLeft(project, nap)
})

test('related and --changed follow the same map', async () => {
  const project = Project.with(options, { ...files, '.gitignore': 'node_modules\n' })
  const listed = async (args) =>
    (await project.vitest([...args, '--run', '--reporter=tap'])).stdout.match(/(?<=^(not )?ok \d+ - )\S+/gm).sort()
  expect(await listed(['related', 'src/word.ts'])).toEqual([
    'direct.txtar',
    'helped.sh',
    'word.test.js',
    'wrapped.txtar',
  ])
  await execa(
    'sh',
    ['-c', 'git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm start'],
    { cwd: project.root },
  )
  project.write({ 'bin/other': '#!/bin/sh\necho other one\n', 'plain.sh': '# EXPECT_EXIT: 0\ntrue\n' })
  expect(await listed(['--changed=HEAD'])).toEqual(['plain.sh', 'unrelated.txtar'])
})
