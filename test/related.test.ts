import fs from 'node:fs'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { DeclaredInputs } from '../packages/plugin/src/watch/inputs.ts'
import { vitestMajor } from './support/install.ts'
import { configFor, Project } from './support/project.ts'

const git = (project, command) => execa('sh', ['-c', command], { cwd: project.root })
const COMMIT = 'git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm start'

/** The names of the test files that `--changed` chooses after `change`, which is then undone. */
async function chosenAfter(project, change) {
  await git(project, change)
  const { stdout, all } = await project.vitest(['list', '--filesOnly', '--json', '--changed', '--root', 'app'])
  await git(project, 'git reset -q --hard; git clean -qfd')
  expect(stdout, all).toMatch(/^\[/)
  return JSON.parse(stdout)
    .map(({ file }) => file.split('/').at(-1))
    .sort()
}

const PASS = '# EXPECT_EXIT: 0\n'
const files = {
  '.gitignore': 'node_modules\n',
  'shared/word.js': "export const word = 'hi'\n",
  'app/cli.js': "import { word } from '../shared/word.js'\nconsole.log(word)\n",
  'app/templates/a.txt': 'a template\n',
  'app/data/one.csv': '1\n',
  'app/README.md': '',
  'app/open.sh': PASS,
  'app/user.sh': `${PASS}# INPUTS: none\n. ./open.sh\n`,
  'app/data.txtar': '# INPUTS: data/*.csv\ngreet\n',
  'app/data.txtar.verdicts.json': '{}',
  'app/unit.test.js': "import { test } from 'vitest'\ntest('passes', () => {})\n",
}
const bin = { greet: 'cli.js' }
const ALL = ['data.txtar', 'open.sh', 'user.sh']

test('--changed takes in every script whose inputs are not declared, and every file that uses the builder', async () => {
  const project = new Project({
    ...files,
    'app/vitest.config.js': configFor({ bin }),
    'app/helper.js': "export { run } from 'vitest-testscript/test'\n",
    'app/builder.test.js': "import { run } from './helper.js'\nrun('templates').execute()\n",
  })
  await git(project, COMMIT)
  expect(await chosenAfter(project, 'rm app/templates/a.txt')).toEqual(['builder.test.js', 'open.sh'])
  expect(await chosenAfter(project, 'echo >>app/open.sh')).toEqual(['builder.test.js', 'open.sh', 'user.sh'])
  expect(await chosenAfter(project, 'echo >>app/unit.test.js')).toEqual(['unit.test.js'])
})

test('--changed and related go by declared inputs, and by what needs no declaring', async () => {
  const config = configFor({ bin, inputs: ['templates'] }, { forceRerunTriggers: [] })
  const project = new Project({ ...files, 'app/vitest.config.js': config })
  await git(project, COMMIT)
  for (const [change, chosen] of [
    ['echo >>app/README.md; echo >>app/data.txtar.verdicts.json', ['data.txtar']],
    ['echo >>shared/word.js', ALL],
    ['echo >>package.json', ALL],
    ['git mv app/data/one.csv app/data/one.old', ['data.txtar']],
    ['echo >app/templates/é.txt', ALL],
  ]) {
    expect(await chosenAfter(project, change), change).toEqual(chosen)
  }
  const { stdout } = await project.vitest(['related', 'data/one.csv', '--run', '--reporter=tap', '--root', 'app'])
  expect(stdout.match(/(?<=^(not )?ok \d+ - )\S+/gm)).toEqual(['data.txtar'])
})

test('a script with declared inputs still depends on the files that it includes', async () => {
  const project = new Project({
    ...files,
    'app/vitest.config.js': configFor({ inputs: [] }),
    'app/outer.txtar': 'include parts/first.inc\n',
    'app/parts/first.inc': 'include ../../shared/second.inc\n',
    'shared/second.inc': 'env A=1\n',
  })
  await git(project, COMMIT)
  expect(await chosenAfter(project, 'rm shared/second.inc')).toEqual(['outer.txtar'])
})

test.runIf(vitestMajor >= 5)('--since-last-run runs every script, since it cannot see what they read', async () => {
  const project = Project.with({ setup: 'setup.js' }, { 'setup.js': 'export default {}', 'a.sh': `${PASS}cat data\n` })
  project.write({ data: '' })
  expect((await project.run(['--since-last-run'])).statuses).toEqual({ 'a.sh': 'passed' })
  fs.rmSync(project.path('data'))
  expect((await project.run(['--since-last-run'])).statuses).toEqual({ 'a.sh': 'failed' })
})

test('declared inputs are files, folders and globs, and a list that is in doubt stands for every file', () => {
  const project = new Project({ 'a/[id].txt': '', 'a/b/c.md': '', 'real/d.txt': '' })
  fs.symlinkSync('real', project.path('link'))
  const candidates = ['a/[id].txt', 'a/b/c.md', 'ab.md', 'real/d.txt']
  const covered = (...globs) =>
    candidates.filter((file) => new DeclaredInputs(globs, project.root).covers(project.path(file)))
  expect(covered()).toEqual([])
  expect(covered('./a/')).toEqual(['a/[id].txt', 'a/b/c.md'])
  expect(covered('a/[id].txt', '*.md')).toEqual(['a/[id].txt', 'ab.md'])
  expect(covered('a', '!**/*.md')).toEqual(['a/[id].txt'])
  expect(covered('link/*.txt')).toEqual(['real/d.txt'])
  expect(covered('!a')).toEqual(['ab.md', 'real/d.txt'])
  expect(covered('two', 'numbers')).toEqual(candidates)
})
