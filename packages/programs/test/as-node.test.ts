import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { installed, ProgramProject } from './support.ts'

// Each program here is JavaScript that Node runs by itself. The same text, as TypeScript in `bin`, must do the same.

const NODENEXT = JSON.stringify({ compilerOptions: { module: 'nodenext', verbatimModuleSyntax: true } })
const HOOK = 'export const resolve = (id, context, next) => next(id === "virtual" ? "node:os" : id, context)'

const programs = {
  'a class that a cycle reads too early': {
    'cli.js': 'import "./a.js"',
    'a.js': 'import "./b.js"; export class A {}',
    'b.js': 'import { A } from "./a.js"; console.log(A)',
  },
  'a sibling that does not wait for a top-level await': {
    'cli.js': 'import "./a.js"; import "./b.js"; console.log("main")',
    'a.js': 'await new Promise(setImmediate); console.log("a")',
    'b.js': 'console.log("b")',
  },
  'a promise that is rejected as the process exits': {
    'cli.js': 'await new Promise((_, reject) => process.on("exit", reject))',
  },
  'what the program sees of Node': {
    'cli.js': `import module, { createRequire } from 'node:module'
      console.log(process.execArgv, process.env.NODE_OPTIONS, process.env.NODE_V8_COVERAGE, process.sourceMapsEnabled)
      console.log(module.builtinModules.length, Object.keys(createRequire(import.meta.url).extensions).slice(0, 3))
      await import('internal/util').catch((error) => console.log(error.code))`,
  },
  'CommonJS with its cache, its parent and sloppy mode': {
    'cli.js': 'import * as all from "old"; console.log(Object.keys(all), all.default.again())',
    ...installed('old', {
      'index.js': `count = 0; require('./more'); exports.found = module.parent
        exports.again = () => (delete require.cache[require.resolve('./more')], require('./more'), [count, module.children.length])`,
      'more.js': 'count++',
    }),
  },
  'one ES module, both imported and required': {
    'cli.js': `import { createRequire } from 'node:module'; import { state } from './a.js'
      console.log(createRequire(import.meta.url)('./b.js').state === state)`,
    'a.js': 'export const state = {}',
    'b.js': 'export * from "./a.js"',
  },
  'a module that is imported afresh, and errors that are caught': {
    'cli.js': `await import('./a.js'); await import('./a.js?again')
      for (const id of ['./bad.js', './none.js', './a', 'none']) await import(id).catch(({ name, code }) => console.log(name, code))`,
    'a.js': 'console.log("a"); export {}',
    'bad.js': 'export default (',
  },
  'hooks that the program registers': {
    'cli.js': `import { register } from 'node:module'
      register('./hooks/index.js', import.meta.url); await import('./a.js')`,
    'hooks/index.js': HOOK,
    'a.js': 'import os from "virtual"; import old from "old"; console.log(typeof os.EOL, old)',
    ...installed('old', { 'index.js': 'module.exports = typeof require.cache' }),
  },
  "a warning of Node's resolver": {
    'cli.js': 'process.on("warning", ({ code }) => console.log(code)); await import("bare"); export {}',
    ...installed('bare', { 'index.js': '' }, { type: 'module' }),
  },
  'a shell that starts the program again': {
    'cli.js': `import { execSync } from 'node:child_process'
      if (process.argv[2]) console.log('inner', process.execArgv)
      else console.log(String(execSync(\`"\${process.execPath}" "\${process.argv[1]}" inner\`)))`,
  },
}

const refused = {
  'a path with no extension': [{ 'cli.js': 'import "./a"', 'a.js': '' }, 'ERR_MODULE_NOT_FOUND'],
  "a dependency's file with no extension": [
    { 'cli.js': 'import "old/a"', ...installed('old', { 'a.js': '' }) },
    'ERR_MODULE_NOT_FOUND',
  ],
  'JSON with no attribute': [{ 'cli.js': 'import a from "./a.json"; a', 'a.json': '1' }, 'ERR_IMPORT_'],
  __dirname: [{ 'cli.js': 'export default [__dirname, __filename, require("node:os")]' }, 'not defined in ES module'],
  'a name that Node cannot find in CommonJS': [
    {
      'cli.js': 'import { a } from "old"; export { a as b } from "old"; a()',
      ...installed('old', { 'index.js': 'Object.assign(exports, { a() {} })' }),
    },
    "export '",
  ],
}

/** Runs the files as JavaScript, and then, renamed, in `bin`: once to fill the caches, once from them, and for coverage. */
async function runBothWays(files, bundle) {
  const project = new ProgramProject({ 'tsconfig.json': NODENEXT, ...files }, { entry: 'cli.ts', bundle })
  const run = (program) => project.start(program)
  const plain = await run({ file: process.execPath, args: [project.path('cli.js')] })
  for (const name of Object.keys(files).filter((each) => /^\w+\.js$/.test(each)))
    fs.renameSync(project.path(name), project.path(name.replace('.js', '.ts')))
  const program = await project.prepare()
  const covered = await project.prepare(`${project.tmp}/coverage`)
  return {
    plain,
    ours: bundle === undefined ? [await run(program), await run(program), await run(covered)] : [await run(program)],
  }
}

const outcome = ({ exitCode, stdout, stderr }) => ({ exitCode, stdout, isQuiet: stderr === '' })

describe.each([undefined, false])('with bundle: %s', (bundle) => {
  test.each(Object.entries(programs))('%s', async (name, files) => {
    const { plain, ours } = await runBothWays(files, bundle)
    // A program that failed by mistake would fail both ways.
    expect(plain.failed, plain.stderr).toBe(/too early|rejected/.test(name))
    for (const each of ours) expect(outcome(each), each.stderr).toEqual(outcome(plain))
  })
})

test.each(Object.entries(refused))(
  "%s fails with Node's error, and passes with bundle: true",
  async (_, [files, error]) => {
    const { plain, ours } = await runBothWays(files)
    for (const { exitCode, stderr } of [plain, ...ours])
      expect([exitCode, stderr]).toEqual([1, expect.stringContaining(error)])
    expect(ours[0].stderr).toContain('bundle: true')
    expect((await runBothWays(files, true)).ours[0]).toMatchObject({ exitCode: 0, all: '' })
  },
)
