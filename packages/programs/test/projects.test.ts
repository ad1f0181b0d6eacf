import { once } from 'node:events'
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { installed, ProgramProject } from './support.ts'

const tsconfig = (compilerOptions) => JSON.stringify({ compilerOptions })

describe('a project that tsc builds as CommonJS', () => {
  test.each(['commonjs', 'nodenext'])('loads each import in its turn, with module: %s', async (module) => {
    const project = new ProgramProject({
      'package.json': '{}',
      'tsconfig.json': tsconfig({ module }),
      'src/cli.ts': `import { set } from './set'
        set()
        import { seen } from './lib'
        console.log(seen, require.main === module)
        import('./lib/index.js').then((lib) => console.log(lib.seen, lib.more))
        export class Late { static fail(): never { throw new Error() } }
        try { Late.fail() } catch (error) { console.log(/cli\\.ts:\\d+/.exec(error.stack)[0]) }`,
      'src/set.ts': 'export function set() { process.env.SEEN = "yes" }',
      'src/lib/index.ts': 'export const seen = process.env.SEEN; export * from "./more"',
      'src/lib/more.ts': 'export const more = 2',
    })
    expect(await project.output()).toBe('yes true\ncli.ts:6\nyes 2')
  })
})

test('types may be exported again, and be in the metadata of decorators, without being marked', async () => {
  const project = new ProgramProject({
    'tsconfig.json': tsconfig({ module: 'nodenext', experimentalDecorators: true, emitDecoratorMetadata: true }),
    'src/cli.ts': `import { Pantry, Options } from './index.js'
      import * as all from './index.js'
      Reflect.metadata = (_: string, types: Function[]) => () => console.log(types.map(({ name }) => name).join())
      @(() => {}) class Cook { constructor(pantry: Pantry, options: Options) {} }
      console.log(Object.keys(all).join())`,
    'src/index.ts': `import { Local } from './store.js'
      export { Local }; export { Pantry, Options, Both } from './store.js'; export { Shape, size } from 'shapes'`,
    'src/store.ts': `export class Pantry {}; export interface Options {}; type Local = 1; export { Local }
      export type Both = 1; export const Both = 1`,
    ...installed('shapes', {
      'index.js': 'exports.size = 1',
      'index.d.ts': 'export type Shape = 1; export declare const size: 1',
    }),
  })
  expect(await project.output()).toBe('Pantry,Object\nBoth,Pantry,size')
})

test.each(['{ "type": "module" }', '{}'])('define replaces global names in a package with %s', async (manifest) => {
  const project = new ProgramProject({
    'package.json': manifest,
    'tsconfig.json': tsconfig({ module: 'nodenext' }),
    'src/cli.ts': `import 'old'; const own = (VERSION: string) => VERSION
      console.log(VERSION, own('own'), import.meta.env.NAME, import.meta.env.NONE)`,
    ...installed('old', { 'index.js': 'console.log(typeof VERSION)' }),
  })
  for (const version of ['1.0', '2.0']) {
    project.settings.define = { VERSION: `"${version}"`, 'import.meta.env': '{}', 'import.meta.env.NAME': '"name"' }
    expect(await project.output()).toBe(`undefined\n${version} own name undefined`)
  }
})

test('import.meta.main is true in the entry alone, on any version of Node', async () => {
  const says = 'console.log(import.meta.main)'
  const project = new ProgramProject({ 'src/cli.ts': `import './a.ts'; ${says}`, 'src/a.ts': says })
  expect(await project.output()).toBe('false\ntrue')
})

describe('a linked package', () => {
  function monorepo(exports, more = {}) {
    const project = new ProgramProject({
      'src/cli.ts':
        'import { word } from "lib"; import { word as same } from "plugin"; console.log(word, word === same)',
      'lib/package.json': JSON.stringify({ name: 'lib', type: 'module', exports }),
      'lib/src/index.ts': 'export const word: object = ["source"]',
      ...installed('plugin', { 'index.mjs': 'export * from "lib"' }, { main: 'index.mjs' }),
      ...more,
    })
    fs.symlinkSync(project.path('lib'), project.path('node_modules/lib'), 'junction')
    return project
  }
  const built = { 'lib/dist/index.js': 'export const word = ["build"]' }

  test.each([
    ['its tsconfig.json', './dist/index.js', { 'lib/tsconfig.json': tsconfig({ outDir: 'dist', rootDir: 'src' }) }],
    ['another tsconfig', './dist/index.js', { 'lib/tsconfig.build.json': tsconfig({ outDir: 'dist' }), ...built }],
    ['its rootDir alone', './dist/index.mjs', { 'lib/tsconfig.json': tsconfig({ rootDir: 'src' }) }],
    ['a usual condition', { source: './src/index.ts', default: './dist/index.js' }, built],
    [
      'a custom condition',
      { own: './src/index.ts', default: './dist/index.js' },
      { 'tsconfig.json': tsconfig({ customConditions: ['own'] }) },
    ],
  ])('runs from its sources where %s tells where they are', async (_, exports, more) => {
    const project = monorepo(exports, more)
    expect(await project.output()).toBe("[ 'source' ] true")
    expect(await project.inputs()).toContain('lib/src/index.ts')
  })

  test.each([{}, built])('runs from its sources when only a library imports it', async (more) => {
    const project = monorepo('./dist/index.js', {
      'lib/tsconfig.json': tsconfig({ outDir: 'dist' }),
      'src/cli.ts': 'import load from "loader"; console.log(load(import.meta.dirname, ["l", "ib"].join("")).word)',
      ...installed('loader', {
        'index.js': 'module.exports = (from, id) => require("module").createRequire(from + "/")(id)',
      }),
      ...more,
    })
    expect(await project.output()).toBe("[ 'source' ]")
  })

  test('otherwise runs from its build, unless that is missing or old', async () => {
    const project = monorepo('./dist/index.js')
    expect((await project.prepare()).error.message).toContain('lib has not been built')
    expect(await project.inputs()).toContain('lib/dist/index.js')
    project.write(built)
    expect(await project.output()).toBe("[ 'build' ] true")
    fs.utimesSync(project.path('lib/dist/index.js'), 1, 1)
    expect((await project.prepare()).error.message).toMatch(
      /the build of lib is older.*index\.ts changed after.*Build it again/,
    )
    expect(await project.inputs()).toContain('lib/src/index.ts')
  })
})

test.each([
  ['config.ts', 'import { state } from "tool"; export default state as object'],
  ['config.mjs', 'export { state as default } from "tool"'],
  ['config.cjs', 'module.exports = require("tool").state'],
])("a script's %s can import the package under test by name", async (name, text) => {
  const project = new ProgramProject({
    'package.json': JSON.stringify({ name: 'tool', type: 'module', exports: './dist/index.js' }),
    'tsconfig.json': tsconfig({ module: 'nodenext', outDir: 'dist' }),
    'src/cli.ts': `import { pathToFileURL } from 'node:url'; import { state } from './index.js'
      console.log((await import(pathToFileURL(process.argv[2]).href)).default === state)`,
    'src/index.ts': 'export const state = {}',
  })
  fs.writeFileSync(`${project.tmp}/${name}`, text)
  expect(await project.output(name)).toBe('true')
})

test('a library may load the sources of the program by their built names', async () => {
  const project = new ProgramProject({
    'src/cli.ts': 'import run from "framework"; await run({ from: import.meta.url })',
    'src/commands/greet.ts': 'enum Word { hello }; console.log(Word[0])',
    ...installed('framework', {
      'index.js': 'module.exports = ({ from }) => import(new URL("commands/greet.js", from))',
    }),
  })
  expect(await project.output()).toBe('hello')
  expect(await project.inputs()).toContain('src/commands/greet.ts')
})

test("a library that loads the program's own build is given its sources", async () => {
  const project = new ProgramProject({
    'tsconfig.json': tsconfig({ module: 'nodenext', outDir: 'lib' }),
    'src/cli.ts': 'import run from "framework"; await run(new URL("../lib/greet.js", import.meta.url))',
    'src/greet.ts': 'console.log("new")',
    'lib/greet.js': 'console.log("old")',
    ...installed('framework', { 'index.js': 'module.exports = (url) => import(url)' }),
  })
  expect(await project.output()).toBe('new')
})

test('a debugger is given the source map of each source', async () => {
  const project = new ProgramProject(
    {
      'src/cli.ts': `import { Session } from 'node:inspector'
        const session = new Session()
        session.connect()
        session.on('Debugger.scriptParsed', ({ params }) => params.url === import.meta.url && console.log(params.sourceMapURL))
        session.post('Debugger.enable')`,
    },
    { nodeArgs: ['--inspect=127.0.0.1:0'] },
  )
  const { stdout } = await project.start(await project.prepare())
  const map = JSON.parse(Buffer.from(stdout.split(',')[1], 'base64').toString())
  expect(map).toMatchObject({
    sources: [expect.stringMatching(/^file:.*cli\.ts$/)],
    sourcesContent: [project.read('src/cli.ts')],
  })
})

test('a program that is given a loader says that it starts more slowly', async () => {
  const files = { 'src/cli.ts': 'console.log(1)' }
  expect((await new ProgramProject(files).prepare()).notes).toEqual([])
  const project = new ProgramProject(files, { nodeArgs: ['--import=data:text/javascript,console.log(0)'] })
  expect((await project.prepare()).notes).toEqual([
    expect.stringMatching(/^bin\.cli starts more slowly, because its nodeArgs/),
  ])
  expect(await project.output()).toBe('0\n1')
})

test('a signal stops a program that computes, under coverage too', async () => {
  const project = new ProgramProject({ 'src/cli.ts': 'import fs from "node:fs"; fs.writeSync(1, "ready"); for (;;);' })
  const running = project.start(await project.prepare(`${project.tmp}/coverage`), [], { forceKillAfterDelay: false })
  await once(running.stdout, 'data')
  running.kill('SIGTERM')
  expect(await running).toMatchObject({ signal: 'SIGTERM', timedOut: false })
})

test.each([{ nodeArgs: ['--no-warnings'] }, { bundle: true }, { bundle: false }])(
  '%j is refused for a program that Node does not run',
  async (options) => {
    const { error } = await new ProgramProject({}, { entry: process.execPath, ...options }).prepare()
    expect(error.message).toContain(`bin.cli cannot start: ${Object.keys(options)[0]}`)
  },
)
