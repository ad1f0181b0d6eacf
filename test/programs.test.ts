import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

const ALIASED = {
  'src/cli.ts': 'import a from "~/a.ts"; import colors from "picocolors"; console.log(a, colors)',
  'src/a.ts': 'import b from "only-in-tests"; export default "a" + b',
  'src/b.ts': 'export default "b"',
  'src/colors.ts': 'export default "mine"',
}
const aliasedConfig = (plugins) => `import testscript from 'vitest-testscript'
  const at = (file) => import.meta.dirname + file
  export default {
    plugins: [${plugins}],
    resolve: { alias: [{ find: /^~/, replacement: at('/src') }, { find: 'picocolors', replacement: at('/src/colors.ts') }] },
    test: { alias: { 'only-in-tests': at('/src/b.ts') } },
  }`

test("the builder honours the config's aliases with no plugin", async () => {
  const project = new Project({
    ...ALIASED,
    'vitest.config.js': aliasedConfig(''),
    'testdata/a.txtar': "cli\nstdout '^ab mine$'\n",
    'scripts.test.js': `import { run } from 'vitest-testscript/test'
      run('testdata', { bin: { cli: 'src/cli.ts' } }).execute()`,
  })
  const run = await project.run()
  expect(run.case('scripts.test.js'), run.output).toMatchObject({ status: 'passed' })
})

test('a build error shows once at its line, for just the scripts that need it; merged reports keep the lines', async () => {
  const project = new Project({
    ...ALIASED,
    'vitest.config.js': aliasedConfig("testscript({ bin: { cli: 'src/cli.ts', broken: 'src/broken.ts' } })"),
    'src/broken.ts': 'const fine = 1\nconst wrong = = 2\n',
    'aliases.txtar': "cli\nstdout '^ab mine$'\n",
    'direct.txtar': '! broken\n',
    'swallowed.txtar': "exec sh -c 'broken || true'\n",
    'unmet.txtar': 'cli\n\nstdout nothing\n',
  })
  for (const shard of ['1/2', '2/2']) await project.vitest(['run', '--reporter=blob', `--shard=${shard}`])
  const run = await project.run(['--merge-reports', '--reporter=github-actions'])
  expect(run.statuses).toEqual({
    'aliases.txtar': 'passed',
    'direct.txtar': 'failed',
    'swallowed.txtar': 'failed',
    'unmet.txtar': 'failed',
  })
  expect(run.output.match(/^ScriptError: bin\.broken did not build: Unexpected token/gm), run.output).toHaveLength(1)
  expect(run.output).toMatch(/❯ src\/broken\.ts:2:15\n.*\n +2\| const wrong = = 2/)
  expect(run.output).toMatch(/^::error file=\S*unmet\.txtar,.*line=3,/m)
  await project.vitest(['run', '--merge-reports', '--reporter=junit', '--outputFile=junit.xml'])
  expect(project.read('junit.xml')).toMatch(/<failure[^]*unmet\.txtar:3:1/)
})

test("the config's define and import.meta.env reach a program", async () => {
  const project = new Project({
    'vitest.config.js': `import testscript from 'vitest-testscript'
      export default {
        plugins: [testscript({ bin: { cli: 'src/cli.ts' } })],
        define: { VERSION: '"1.2"', BUILD: { id: 7 }, 'import.meta.env.NAME': '"tool"', 'process.env.CHANNEL': '"beta"' },
      }`,
    '.env': 'VITE_HOME=here',
    'src/cli.ts': `const { MODE, NAME } = import.meta.env
      console.log(VERSION, BUILD.id, import.meta.env.NAME, NAME, process.env.CHANNEL, import.meta.env.VITE_HOME, MODE)
      console.log(process.env.NODE_ENV)`,
    'a.txtar': 'env NODE_ENV=own\ncli\ncmp stdout want\n-- want --\n1.2 7 tool tool beta here test\nown\n',
  })
  const run = await project.run()
  expect(run.case('a.txtar'), run.output).toMatchObject({ status: 'passed' })
})
