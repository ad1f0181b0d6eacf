import { describe, expect, test } from 'vitest'
import { installed, ProgramProject } from './support.ts'

describe.each([{ bundle: undefined }, { bundle: true }, { bundle: false }])('with bundle: $bundle', ({ bundle }) => {
  test('each module knows where it is', async () => {
    const project = new ProgramProject(
      {
        'src/cli.ts': `#!/usr/bin/env node
          import fs from 'node:fs'
          import { createRequire } from 'node:module'
          import * as url from 'node:url'
          import { where } from './deep/where.js'
          import data, { n } from './data.json'
          const require = createRequire(import.meta.url)
          console.log(process.argv[1] === url.fileURLToPath(import.meta.url), process.argv.slice(2))
          console.log(where.join(' '))
          console.log(fs.readFileSync(new URL('./deep/note.txt', import.meta.url), 'utf8'), data.n === n && n, require('./data.json').n)
          console.log(url.fileURLToPath(import.meta.resolve('./deep/note.txt')), require.resolve('./data.json'))
          console.log('import.meta.url __dirname', { __dirname: 1 }.__dirname)`,
        'src/deep/where.ts': `\uFEFF// é😀\r
          const { dirname, filename } = import.meta\r
          const shadow = (__dirname: string) => __dirname\r
          export const where = [dirname, filename, shadow('own')]`,
        'src/deep/note.txt': 'note',
        'src/data.json': '{ "n": 7 }',
      },
      { bundle },
    )
    expect((await project.output('a b', '--c')).split('\n')).toEqual([
      "true [ 'a b', '--c' ]",
      'ROOT/src/deep ROOT/src/deep/where.ts own',
      'note 7 7',
      'ROOT/src/deep/note.txt ROOT/src/data.json',
      'import.meta.url __dirname 1',
    ])
  })

  test('CommonJS has its require, its module and its main', async () => {
    const project = new ProgramProject(
      {
        'package.json': '{}',
        'src/cli.ts': `import other = require('./other')
          const name: string = 'data'
          console.log(require.main === module, !module.parent, other, require('./' + name + '.json'), __dirname)
          try { require('not-installed') } catch (error) { console.log(error.code) }`,
        'src/other.ts': 'export = [require.main === module, !module.parent, module.filename].join()',
        'src/data.json': '3',
      },
      { bundle },
    )
    expect(await project.output()).toBe('true true false,false,ROOT/src/other.ts 3 ROOT/src\nMODULE_NOT_FOUND')
  })

  test("a dependency requires Node's own modules in its turn, and gets the very ones that imports do", async () => {
    const code = `'use strict'
      const before = process.moduleLoadList.includes('NativeModule domain')
      require('domain')
      const after = process.moduleLoadList.includes('NativeModule domain')
      module.exports = { before, after, fs: require('fs'), os: require('node:os') }`
    const project = new ProgramProject(
      {
        'src/cli.ts': `import fs from 'node:fs'
          import os from 'node:os'
          import old from 'old'
          console.log(old.before, old.after, old.fs === fs, old.os === os)`,
        ...installed('old', { 'index.js': code }),
      },
      { bundle },
    )
    expect(await project.output()).toBe('false true true true')
  })

  test.skipIf(bundle === false)(
    'TypeScript that is written for CommonJS may import, and ask whether it is the main module',
    async () => {
      const check = 'if (require.main === module) console.log(path.basename(__filename))'
      const project = new ProgramProject(
        {
          'package.json': '{}',
          'src/cli.ts': `import * as path from 'path'; import './other'; ${check}`,
          'src/other.ts': `import path from 'path'; import main, { hidden } from 'old'; console.log(main, hidden); ${check}`,
          ...installed('old', { 'index.js': 'Object.assign(exports, { __esModule: true, default: 1, hidden: 2 })' }),
        },
        { bundle },
      )
      expect(await project.output()).toBe('1 2\ncli.ts')
    },
  )

  test('aliases, tsconfig paths, subpath imports, conditions and newer syntax work', async () => {
    const project = new ProgramProject(
      {
        'package.json':
          '{ "type": "module", "imports": { "#mode": { "dev": "./src/dev.ts", "default": "./none.js" } } }',
        'tsconfig.json':
          '{ "extends": "./config/base.json", /* why not */ "compilerOptions": { "experimentalDecorators": true } }',
        'config/base.json': '{ "compilerOptions": { "paths": { "@/*": ["../src/*"] } } }',
        'src/cli.ts': `import { a } from '@/a'; import { b } from '~/b'; import { c } from 'pattern:c'; import mode from '#mode'
          enum Colour { Red = 2 }
          const mark = (target: object, key: string) => console.log('decorated', key)
          class Thing { constructor(public size: number) {} @mark run() {} }
          { using held = { [Symbol.dispose]: () => console.log('disposed') } }
          console.log(a, b, c, mode, Colour[2], new Thing(3).size)`,
        'src/a.ts': 'export const a = "a"',
        'src/b/index.ts': 'export const b = "b"',
        'src/c.ts': 'export const c = "c"',
        'src/dev.ts': 'export default "dev"',
      },
      {
        bundle,
        nodeArgs: ['--conditions=dev'],
        aliases: [
          { find: '~', replacement: '/src' },
          { find: /^PATTERN:(.*)/i, replacement: './$1.ts' },
        ],
      },
    )
    expect(await project.output()).toBe('decorated run\ndisposed\na b c dev Red 3')
  })

  test('modules imported by a computed path share the state of the rest', async () => {
    const project = new ProgramProject(
      {
        'src/cli.ts': `import fs from 'node:fs'
          import { pathToFileURL } from 'node:url'
          import { count } from './state.ts'
          const folder = new URL('../plugins/', import.meta.url)
          for (const name of fs.readdirSync(folder)) await import(new URL(name, folder).href)
          await import(\`./commands/\${process.argv[2]}.js\`)
          fs.writeFileSync('config.ts', 'export default 5 as number')
          console.log(count, (await import(pathToFileURL('config.ts').href)).default)
          await import('not-installed').catch((error) => console.log(error.code))`,
        'src/state.ts': 'export let count = 0; export const add = (n: number) => { count += n }',
        'src/commands/ten.ts': 'import { add } from "../state.ts"; add(10)',
        'src/commands/never.ts': 'console.log("must not run")',
        'plugins/one.ts': 'import { add } from "../src/state.ts"; add(1)',
      },
      { bundle },
    )
    expect(await project.output('ten')).toBe('11 5\nERR_MODULE_NOT_FOUND')
    expect(await project.inputs()).toEqual(expect.arrayContaining(['plugins/one.ts', 'src/commands/ten.ts']))
  })

  test('workers, forks and the program itself can be started by path', async () => {
    const project = new ProgramProject(
      {
        'src/cli.ts': `import { execFile, fork, spawnSync } from 'node:child_process'
          import { once } from 'node:events'
          import { promisify } from 'node:util'
          import { isMainThread, parentPort, Worker } from 'node:worker_threads'
          if (!isMainThread) parentPort!.postMessage('same file')
          else if (process.argv[2]) console.log(process.argv[2])
          else {
            const heard = async (from: any) => console.log((await once(from, 'message'))[0])
            await heard(new Worker(new URL(import.meta.url)))
            await heard(new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] }))
            await heard(new Worker(new URL('./plain.js', import.meta.url), { execArgv: process.execArgv }))
            await heard(new Worker(new URL('./plain.js', import.meta.url)))
            await heard(fork(import.meta.dirname + '/' + ['chi', 'ld.ts'].join('')))
            process.stdout.write(spawnSync(process.execPath, [process.argv[1], 'again']).stdout)
            process.stdout.write((await promisify(execFile)(process.execPath, [process.argv[1], 'promised'])).stdout)
          }`,
        'src/worker.ts':
          'import { parentPort } from "worker_threads"; enum A { worker }; parentPort!.postMessage(A[0])',
        'src/plain.js': 'import "./worker.ts"',
        'src/child.ts': 'enum A { fork }; process.send!(A[0]); export {}',
      },
      { bundle },
    )
    expect(await project.output()).toBe('same file\nworker\nworker\nworker\nfork\nagain\npromised')
  })

  test('it ends as Node would end it, and stacks name the line of TypeScript', async () => {
    const project = new ProgramProject(
      {
        'src/cli.ts': `import { fail } from './fail.ts'
          const mode = process.argv[2]
          if (mode === 'order') { process.nextTick(() => console.log('tick')); void Promise.resolve().then(() => console.log('promise')) }
          if (mode === 'hang') await new Promise(() => {})
          if (mode === 'exit') { await null; process.exit() }
          if (mode === 'handled') process.on('unhandledRejection', () => console.log('rejection')).on('uncaughtException', () => console.log('exception'))
          if (mode === 'later') setTimeout(fail)
          if (mode === 'throw' || mode === 'handled') fail()`,
        'src/fail.ts': 'interface Gone {\n  a: 1\n}\nexport function fail(): never {\n  throw new RangeError("no")\n}',
      },
      { bundle },
    )
    const program = await project.prepare()
    const run = (mode) => project.start(program, [mode])
    expect((await run('order')).all).toBe('promise\ntick')
    expect((await run('hang')).exitCode).toBe(13)
    expect((await run('exit')).exitCode).toBe(0)
    expect((await run('handled')).all).toBe('exception')
    for (const mode of ['throw', 'later']) {
      const { exitCode, stderr } = await run(mode)
      expect(exitCode).toBe(1)
      expect(stderr).toContain(`${project.root}/src/fail.ts:5\n  throw new RangeError("no")`)
      expect(stderr).toMatch(/RangeError: no\n +at .*src\/fail\.ts:5:9/)
      expect(stderr).not.toContain('launcher')
    }
  })
})

test('names, order of evaluation and side effects are as written', async () => {
  const project = new ProgramProject({
    'package.json': '{ "type": "module", "sideEffects": false }',
    'src/cli.ts': `import './effect.ts'
      import * as one from './one.ts'
      import * as two from './two.ts'
      for (const each of [one, two]) console.log(each.run.name, each.Failure.name, each.arrow.name)
      console.log(typeof module, typeof exports, this, process.env.NODE_ENV)
      try { Object.freeze({ a: 1 } as any).a = 2 } catch (error) { console.log(error.name) }`,
    'src/effect.ts': 'console.log("effect")',
    'src/one.ts': 'export function run() {}; export class Failure {}; export const arrow = () => {}',
    'src/two.ts': 'export function run() {}; export class Failure {}; export const arrow = () => {}',
  })
  expect(await project.output()).toBe(
    'effect\nrun Failure arrow\nrun Failure arrow\nundefined undefined undefined undefined\nTypeError',
  )
})

test('a cycle with a top-level await in it does not hang', async () => {
  const project = new ProgramProject({
    'src/cli.ts': 'console.log((await import("./a.ts")).a())',
    'src/a.ts': 'import { b } from "./b.ts"; export const a = () => b(); export const one = 1',
    'src/b.ts': 'import { slow } from "./slow.ts"; import { one } from "./a.ts"; export const b = () => slow + one',
    'src/slow.ts': 'export const slow = await Promise.resolve(2)',
  })
  expect(await project.output()).toBe('3')
})

test('a dependency knows where it is', async () => {
  const code = `export default [import.meta.filename, typeof require === 'undefined' ? 'no require' : require(process.title)]`
  const project = new ProgramProject({
    'src/cli.ts': "import located from 'located'\nconsole.log(...located)",
    ...installed('located', { 'index.js': code }, { type: 'module', main: 'index.js' }),
  })
  expect(await project.output()).toBe('ROOT/node_modules/located/index.js no require')
})

test('dependencies that look for their own files load in turn and share what they depend on', async () => {
  const project = new ProgramProject({
    'src/cli.ts': `import './env.ts'
      import reader from 'reader'
      import located, { count, bump } from 'located'
      import shared from 'shared'
      import sloppy from 'sloppy'
      import optional from 'optional'
      import { plain } from 'plain'
      import addon from 'addon'
      if (process.argv[2]) await import('./noisy.ts')
      bump()
      console.log(reader.text, reader.shared === shared, located, count, sloppy, optional, plain, addon)`,
    'src/noisy.ts':
      'import { WASI } from "node:wasi"; import * as sys from "node:sys"; console.log(WASI.name, sys.format.name)',
    ...installed('addon', { 'index.js': `'use strict'; module.exports = require('bindings')()` }),
    ...installed('bindings', { 'index.js': 'module.exports = () => /node_modules.addon/.test(new Error().stack)' }),
    'src/env.ts': 'process.env.SET_FIRST = "first"',
    ...installed(
      'reader',
      {
        'index.js': `exports.text = require('fs').readFileSync(__dirname + '/text') + process.env.SET_FIRST; exports.shared = require('shared')`,
        text: 'read-',
      },
      { dependencies: { shared: '1' } },
    ),
    ...installed('shared', { 'index.js': 'module.exports = {}' }),
    ...installed(
      'located',
      {
        'index.js': `import { createRequire } from 'module'
 export default createRequire(import.meta.url).resolve('./index.js'); export let count = 0; export const bump = () => count++`,
      },
      { type: 'module', main: 'index.js' },
    ),
    ...installed('sloppy', { 'index.js': 'undeclared = "sloppy"; module.exports = undeclared' }),
    ...installed('optional', {
      'index.js': `'use strict'; try { require('absent') } catch (e) { module.exports = e.code }`,
    }),
    ...installed(
      'plain',
      {
        'index.js': 'exports.plain = "as Node picks"',
        'esm.js': 'export const plain = "for bundlers"',
        'index.ts': '!',
      },
      { module: 'esm.js' },
    ),
  })
  expect(await project.output()).toBe(
    'read-first true ROOT/node_modules/located/index.js 1 sloppy MODULE_NOT_FOUND as Node picks true',
  )
  expect(await project.output('noisy')).toContain('WASI format')
})

test.each([
  [
    'a dependency awaits at its top level',
    {
      'src/cli.ts': 'import value from "waits"; console.log(value)',
      ...installed(
        'waits',
        { 'index.js': 'import { createRequire } from "module"; export default await createRequire && "right"' },
        { type: 'module', main: 'index.js' },
      ),
    },
  ],
  [
    'it requires its own modules by a computed path',
    {
      'package.json': '{}',
      'src/cli.ts': 'const state = require("./state.ts"); require(`./${"set"}.ts`); console.log(state.value)',
      'src/state.ts': 'exports.value = "wrong" as string',
      'src/set.ts': 'require("./state.ts").value = "right"',
    },
  ],
  [
    'a module that it might import, and does not, is broken',
    {
      'src/cli.ts': 'await import(`./parts/${"good"}.ts`)',
      'src/parts/good.ts': 'console.log("right")',
      'src/parts/bad.ts': '(',
    },
  ],
  [
    'it hides an import from its compiler',
    {
      'src/cli.ts': 'console.log((await new Function("id", "return import(id)")("./a.js")).default)',
      'src/a.js': 'export default "right"',
    },
  ],
  [
    'it calls eval',
    {
      'src/cli.ts': 'import { word as w } from "./a.ts"; console.log(eval("w"), ...[].slice(w.length))',
      'src/a.ts': 'export const word = "right"',
    },
  ],
])('a program works when %s', async (_, files) => {
  const project = new ProgramProject(files)
  expect(await project.output()).toBe('right')
})

test('a JavaScript entry runs as it is, and its imports are its inputs', async () => {
  const project = new ProgramProject(
    {
      'dist/cli.js': 'import "./a.js"; console.log(process.execArgv)',
      'dist/a.js': 'import "./b.js"',
      'dist/b.js': '',
    },
    { entry: 'dist/cli.js', nodeArgs: ['--no-warnings'] },
  )
  expect(await project.output()).toBe("[ '--no-warnings' ]")
  expect(await project.inputs()).toEqual(expect.arrayContaining(['dist/cli.js', 'dist/a.js', 'dist/b.js']))
})
