import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { withPlugin } from '../packages/cli/src/init/config.ts'
import { declaredPrograms } from '../packages/cli/src/init/packages.ts'
import { entryOf } from '../packages/cli/src/init/sources.ts'
import { Project } from './support/project.ts'

const manifest = (fields) => JSON.stringify({ name: '@scope/tool', type: 'module', ...fields })
const PROGRAM = "const usage: string = 'Usage: tool'\nconsole.log(usage)\n"

test('init sets a project up so that it passes, and a second init changes nothing', async () => {
  const files = { 'package.json': manifest({ bin: 'dist/cli.js' }), 'tsconfig.json': '{}', 'src/cli.ts': PROGRAM }
  const project = new Project(files)
  const first = await project.cli(['init'])
  expect(first.all).toMatch(
    /Found tool in src\/cli\.ts[^]*Wrote vitest\.config\.ts[^]*Wrote test\/tool\.txtar, which passes/,
  )
  expect((await project.run()).statuses).toEqual({ 'test/tool.txtar': 'passed' })
  project.write({ 'test/tool.txtar': 'mine' })
  const config = project.read('vitest.config.ts')
  expect((await project.cli(['init'])).exitCode).toBe(0)
  expect([project.read('vitest.config.ts'), project.read('test/tool.txtar')]).toEqual([config, 'mine'])
})

test('where it cannot edit the config it prints the lines, and a program that crashes does not pass', async () => {
  const config = 'export default Object.freeze({})\n'
  const project = new Project({ 'cli.js': "throw new Error('broken')", 'vitest.config.js': config })
  const { all, exitCode } = await project.cli(['init', 'cli.js'])
  expect(all).toContain("plugins: [testscript({ bin: { cli: './cli.js' } })]")
  expect(all).toMatch(/broken[^]*❯ test\/cli\.txtar:1[^]*does not pass yet/)
  expect(all).not.toContain('trial')
  expect([exitCode, project.read('vitest.config.js')]).toEqual([1, config])
})

test('the first script goes where Vitest will find it, and the tests of another runner are left to that', async () => {
  const project = new Project({
    'package.json': manifest({ bin: 'cli.js', scripts: { test: 'jest' } }),
    'cli.js': "console.log('Usage: tool')",
    'cli.test.js': "jest.mock('fs')",
    '.gitignore': 'test\nnode_modules\n',
  })
  execFileSync('git', ['init', '-q'], { cwd: project.root })
  expect((await project.cli(['init'])).all).toContain('Wrote tests/tool.txtar, which passes')
  expect(fs.existsSync(project.path('test'))).toBe(false)
  expect(await project.run()).toMatchObject({ exitCode: 0, statuses: { 'tests/tool.txtar': 'passed' } })
})

test('a bin file that calls into a build runs without one, and its script avoids what the config excludes', async () => {
  const project = new Project({
    'package.json': manifest({ bin: 'bin.js' }),
    'tsconfig.json': '{ "compilerOptions": { "rootDir": "src" } }',
    'vitest.config.js': "export default { test: { exclude: ['**/node_modules/**', '**/test/**'] } }",
    'bin.js': "import { main } from './dist/cli.mjs'\nmain()\n",
    'src/cli.ts': "export const main = (): void => console.log('Usage: tool')",
  })
  expect((await project.cli(['init'])).all).toContain('Wrote tests/tool.txtar, which passes')
})

test('under a Vitest that is too old, init says so and writes nothing', () => {
  const project = new Project({ 'package.json': manifest({ bin: 'cli.js' }), 'cli.js': '' })
  // A copy of this package finds the Vitest beside it.
  project.write({ 'old/node_modules/vitest/package.json': '{ "name": "vitest", "version": "3.0.9" }' })
  const own = project.path('node_modules/vitest-testscript')
  const copy = project.path('old/node_modules/vitest-testscript')
  for (const name of ['dist', 'package.json']) fs.cpSync(`${own}/${name}`, `${copy}/${name}`, { recursive: true })
  for (const name of Object.keys(JSON.parse(fs.readFileSync(`${own}/package.json`, 'utf8')).dependencies)) {
    const link = project.path(`old/node_modules/${name}`)
    fs.mkdirSync(path.dirname(link), { recursive: true })
    fs.symlinkSync(fileURLToPath(new URL(`../node_modules/${name}`, import.meta.url)), link, 'junction')
  }
  const before = fs.readdirSync(project.root)
  const { status, stderr } = spawnSync(process.execPath, [`${copy}/dist/cli.js`, 'init'], {
    cwd: project.root,
    encoding: 'utf8',
  })
  expect(stderr).toContain('Vitest 3.0.9 is not supported')
  expect([status, fs.readdirSync(project.root)]).toEqual([2, before])
})

describe('finds the source', () => {
  test.for([
    [
      'by tsconfig.json',
      { bin: 'x/bin/run.js' },
      { 'tsconfig.json': '{/* */"compilerOptions":{"outDir":"x","rootDir":"in"}}' },
      'in/bin/run.ts',
    ],
    ['under a folder for the format', { bin: { tool: './dist/esm/cli.mjs' } }, {}, 'src/cli/index.ts'],
    [
      'behind a file that only loads it',
      { bin: 'bin/a.mjs' },
      { 'bin/a.mjs': "#!/usr/bin/env node\n'use strict'\nimport '../dist/run.mjs'\n" },
      'src/run.ts',
    ],
    [
      'that a build script names',
      { bin: './bin', scripts: { build: 'rm -f a.ts && bun build ./src/a.ts --outfile=./bin' } },
      { 'a.ts': '' },
      'src/a.ts',
    ],
    [
      "that a bundler's config names, even if it has been built",
      { bin: 'bundle.js' },
      { 'bundle.js': '', 'rolldown.config.ts': "export default { input: 'a.ts', output: { file: 'bundle.js' } }" },
      'a.ts',
    ],
    [
      'of a published package, and not of a private one beside it',
      { workspaces: ['*'] },
      {
        'a/package.json': manifest({ name: 'lint', private: true, bin: 'a.js' }),
        'b/package.json': manifest({ bin: 'b.js' }),
      },
      'b/b.js',
    ],
    ['of plain JavaScript', { bin: 'lib/cli.js' }, {}, 'lib/cli.js'],
    [
      'in a pnpm workspace',
      {},
      { 'pnpm-workspace.yaml': 'packages: ["apps/*"]', 'apps/a/package.json': manifest({ bin: 'dist/index.js' }) },
      'apps/a/src/index.ts',
    ],
    [
      'in an npm workspace',
      { workspaces: ['apps/*'] },
      { 'apps/a/package.json': manifest({ bin: 'cli.js' }) },
      'apps/a/cli.js',
    ],
  ])('%s', async ([, fields, files, source]) => {
    const project = new Project({ 'package.json': manifest(fields), ...files, [source]: '' })
    const programs = await declaredPrograms(project.root)
    expect(programs.map((each) => [each.name, entryOf(each)])).toEqual([
      ['tool', { file: project.path(source), needsBuild: false }],
    ])
  })

  test('but not one that would only export what the bin file calls', async () => {
    const files = { 'bin.js': "import { main } from './dist/cli.js'\nmain()\n", 'src/cli.ts': '' }
    const project = new Project({ 'package.json': manifest({ bin: 'bin.js' }), ...files })
    expect((await declaredPrograms(project.root)).map(entryOf)).toEqual([
      { file: project.path('bin.js'), needsBuild: true },
    ])
  })

  test.for([
    ['a bundler takes in a package that users do not get', 'tsup', 'devDependencies', true],
    ['the package is installed for users', 'tsup', 'dependencies', undefined],
    ['nothing bundles', 'tsc', 'devDependencies', undefined],
  ])('and whether it is bundled, if %s', async ([, build, list, bundle]) => {
    const project = new Project({
      'package.json': manifest({ bin: 'dist/cli.js', scripts: { build }, [list]: { '@a/b': '1' } }),
      'src/cli.ts': "import * as b from '@a/b/c'",
    })
    expect((await declaredPrograms(project.root)).map((each) => entryOf(each).bundle)).toEqual([bundle])
  })

  test.for([
    ['two files in a row load it', {}, { bin: "require('./bin.js')", 'bin.js': "require('./dist/cli.js').main()" }],
    ['a script of its own makes it', { build: 'tsx make.ts --outfile bin' }, { 'make.ts': '' }],
  ])('or says that it needs the build, if %s', async ([, scripts, files]) => {
    const project = new Project({ 'package.json': manifest({ bin: 'bin', scripts }), ...files })
    expect((await declaredPrograms(project.root)).map(entryOf)).toEqual([
      { file: project.path('bin'), needsBuild: true },
    ])
  })
})

describe('edits a config', () => {
  const edit = (text) => {
    const project = new Project({ 'vitest.config.ts': text })
    return withPlugin(fs.realpathSync(project.path('vitest.config.ts')), [['a-b', './é.ts']])?.replace(
      /testscript\(\{ bin: \{ ["']a-b["']: "\.\/é\.ts" \} \}\)/,
      'CALL',
    )
  }

  test.for([
    [
      '// é\r\nimport { defineConfig } from "vite"; // why\r\nexport default defineConfig({\r\n\ttest: {},\r\n});\r\n',
      '// é\r\nimport { defineConfig } from "vite"; // why\r\nimport testscript from "vitest-testscript";\r\nexport default defineConfig({\r\n\tplugins: [CALL],\r\n\ttest: {},\r\n});\r\n',
    ],
    [
      '\ufeffconst c: object = { ...base, plugins: [a(),] } satisfies C\nexport default c',
      "\ufeffimport testscript from 'vitest-testscript'\n\nconst c: object = { ...base, plugins: [a(), CALL,] } satisfies C\nexport default c",
    ],
    [
      'export default mergeConfig(base, defineConfig(() => ({})))',
      "import testscript from 'vitest-testscript'\n\nexport default mergeConfig(base, defineConfig(() => ({ plugins: [CALL] })))",
    ],
    [
      'export default { plugins: isCI ? [a()] : [] }',
      "import testscript from 'vitest-testscript'\n\nexport default { plugins: [isCI ? [a()] : [], CALL] }",
    ],
    [
      'export default defineConfig(() => { const plugins = all(); return { plugins } })',
      "import testscript from 'vitest-testscript'\n\nexport default defineConfig(() => { const plugins = all(); return { plugins: [plugins, CALL] } })",
    ],
  ])('%j', ([before, after]) => expect(edit(before)).toBe(after))

  test.for([
    'export default { ...base }',
    'export default { get plugins() { return [] } }',
    'export default () => { if (isCI) return {}; return {} }',
    'module.exports = {}',
    'export default {',
    'const a = a; export default a',
  ])('but not %s', (text) => expect(edit(text)).toBe(undefined))
})
