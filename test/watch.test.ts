import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { expectNothingLeft, uniqueSeconds, until } from './support/processes.ts'
import { configFor, Project } from './support/project.ts'
import { watch } from './support/watching.ts'

const files = {
  'src/cli.ts': "import { word } from './word.ts'\nconsole.log(word)\n",
  'src/word.ts': "export const word: string = 'hi'\n",
  'bin/other': '#!/bin/sh\n. "$(dirname "$0")/../lib/other.sh"\n',
  'lib/other.sh': 'echo other\n',
  'word.test.js': "import { test } from 'vitest'\nimport './src/word.ts'\ntest('loads', () => {})\n",
  'greet.txtar': 'greet\nstdout hi\n',
  'other.txtar': 'other\nstdout other\n',
}
const bin = { greet: 'src/cli.ts', other: 'bin/other' }
const states = (greet, other) => ({ 'greet.txtar': greet, 'other.txtar': other })

test('a test reruns alone, and any other change reruns every script', async () => {
  // With these, Vitest would not itself look for the tests of a file.
  const config = `import testscript from 'vitest-testscript'
export default {
  plugins: [testscript(${JSON.stringify({ bin })})],
  test: { forceRerunTriggers: [], watchTriggerPatterns: [{ pattern: /txtar$|lib/, testsToRun: () => [] }] },
}`
  const project = new Project({ ...files, 'vitest.config.js': config })
  const { first, next } = await watch(project, ['--reporter=junit', '--outputFile=junit.xml'])
  expect(Object.values(first)).toEqual(Array(3).fill('passed'))

  expect(await next({ 'greet.txtar': 'greet\nstdout ^hi$\n', '.idea/workspace.xml': '' })).toEqual({
    'greet.txtar': 'passed',
  })
  expect(await next({ 'word.test.js': `${files['word.test.js']}\n` })).toEqual({ 'word.test.js': 'passed' })
  expect(await next({ 'src/word.ts': "export const word = 'ho'\n" })).toEqual({
    ...states('failed', 'passed'),
    'word.test.js': 'passed',
  })
  expect(await next(() => fs.rmSync(project.path('lib/other.sh')))).toEqual(states('failed', 'failed'))
  expect(await next({ 'lib/other.sh': files['lib/other.sh'] })).toEqual(states('failed', 'passed'))
})

test('declared inputs narrow that down, and what a program is built from always counts', async () => {
  const project = Project.with(
    { bin, inputs: [] },
    { ...files, 'other.txtar': `# INPUTS: lib\n${files['other.txtar']}` },
  )
  const { next } = await watch(project)
  expect(await next({ 'README.md': '', 'lib/other.sh': 'echo changed\n' })).toEqual({ 'other.txtar': 'failed' })
  expect(await next({ 'src/cli.ts': "import { word } from './new.ts'\nconsole.log(word)\n" })).toEqual(
    states('failed', 'failed'),
  )
  expect(await next({ 'src/new.ts': "export const word = 'hi'\n" })).toEqual(states('passed', 'failed'))
  expect(await next(() => fs.rmSync(project.path('src/new.ts')))).toEqual(states('failed', 'failed'))
})

test("the repository's files outside the root are watched", async () => {
  const project = new Project({
    'app/vitest.config.js': configFor(),
    'app/a.sh': '# EXPECT_OUTPUT: old\n. ../shared/say.sh\n',
    'shared/say.sh': 'echo old\n',
  })
  await execa('sh', ['-c', 'git init -q; git add app shared'], { cwd: project.root })
  const { next } = await watch(project, ['--root', 'app'])
  expect(await next({ 'shared/say.sh': 'echo new\n' })).toEqual({ 'a.sh': 'failed' })
})

test('scripts come and go, and so do the headers of a .sh file', async () => {
  const shell = '#!/bin/sh\nexec sh "$@"\n'
  const outside = new Project({ mysh: shell })
  const project = Project.with(
    { sh: { shell: outside.path('mysh') }, inputs: [] },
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
  const project = Project.with({ inputs: [] }, { 'a.sh': '# EXPECT_EXIT: 0\n', 'b.sh': 'true\n' })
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
  const script = `# EXPECT_EXIT: 0\n${command}\nsleep 0.1\n`
  const project = Project.with({}, { 'other.sh': '# EXPECT_EXIT: 0\n# INPUTS: none\n', 'out/keep': '' })
  const { next, output } = await watch(project)
  for (const runs of [atFirst, later]) {
    // A save that came before Vitest had finished with the last run would count as one of the chain.
    await sleep(500)
    project.write({ 'writer.sh': `${script}# ${output().length}\n` })
    for (let run = 0; run < runs; run++) expect(await next()).toEqual({ 'writer.sh': 'passed' })
    await until(() => output().includes('so it is taken for their output'))
    await sleep(500)
    expect(await next({ 'other.sh': `# EXPECT_EXIT: 0\n# INPUTS: none\n# ${output().length}\n` })).toEqual({
      'other.sh': 'passed',
    })
  }
})

test.for([
  ['its own program', 'echo >>tool'],
  ['itself', 'echo >>writer.sh'],
  ['a file for which Vitest reruns everything', 'echo >>package.json'],
])('a script that keeps changing %s comes to rest', async ([, command]) => {
  const files = { tool: '#!/bin/sh\n', 'writer.sh': `# EXPECT_EXIT: 0\n${command}; sleep 0.1\n` }
  const project = Project.with({ bin: { tool: 'tool' } }, files)
  const { output } = await watch(project)
  await until(() => output().includes('so it is taken for their output'))
  const runs = () => output().split('RERUN').length
  const seen = runs()
  await sleep(1000)
  expect(runs()).toBeLessThanOrEqual(seen + 1)
})

test("the setup module, and a builder's scripts and programs, are watched too", async () => {
  const nap = uniqueSeconds()
  const project = Project.with(
    { setup: 'setup.js', inputs: [], txtar: { exclude: ['data'] } },
    {
      'setup.js':
        "import { word } from './word.js'\nexport default { commands: { say: (script) => void (script.stdout = word) } }",
      'word.js': "export const word = 'hi'",
      'say.txtar': `exec sleep ${nap} &\nsay\nstdout hi\n`,
      'tool.js': 'console.log(1)',
      'data/tool.txtar': 'tool\nstdout 1\n',
      'builder.test.js':
        "import { run } from 'vitest-testscript/test'\nrun('data', { bin: { tool: 'tool.js' }, inputs: [] }).execute()",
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
