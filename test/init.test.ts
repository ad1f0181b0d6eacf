import fs from 'node:fs'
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
  expect(all).toMatch(/broken[^]*does not pass yet/)
  expect([exitCode, project.read('vitest.config.js')]).toEqual([1, config])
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
  ])('%j', ([before, after]) => expect(edit(before)).toBe(after))

  test.for([
    'export default { ...base }',
    'export default { plugins }',
    'module.exports = {}',
    'export default {',
    'const a = a; export default a',
  ])('but not %s', (text) => expect(edit(text)).toBe(undefined))
})
