import fs from 'node:fs'
import { expect, test, vi } from 'vitest'
import { installed, ProgramProject } from './support.ts'

const tsconfig = (...paths) => JSON.stringify({ compilerOptions: { paths: { '@/*': paths } } })
const CACHE = 'node_modules/.cache/vitest-testscript/programs'
const says = (word) => `export default "${word}"`

test('compiled code is kept until an input changes, and no change is missed', async () => {
  const project = new ProgramProject({
    'tsconfig.json': '{ "extends": "./base.json" }',
    'base.json': tsconfig('./first/*', './second/*'),
    'src/cli.ts': `import a from './a'; import b from '@/b'; import c from 'c'; import d from './d.json'
      console.log(a, b, c, d, (await import(\`./more/\${process.argv[2]}.ts\`).catch(() => ({ default: '-' }))).default)`,
    'src/a/index.ts': says('a1'),
    'second/b.ts': says('b1'),
    'third/b.ts': says('b3'),
    'src/d.json': '1',
    ...installed('c', { 'index.mjs': says('c1'), 'other.mjs': says('c3') }, { main: 'index.mjs' }),
  })
  const kept = () => fs.readdirSync(project.path(CACHE)).sort()
  expect(await project.output('e')).toBe('a1 b1 c1 1 -')
  const first = kept()
  project.write({ 'src/unrelated.ts': '', 'src/a.test.ts': '', 'a.txtar': '', 'src/a/index.ts': says('a1') })
  await project.prepare()
  expect(kept()).toEqual(first)

  const sameSizeAndTime = (file, text) => () => {
    const { atime, mtime } = fs.statSync(project.path(file))
    project.write({ [file]: text })
    fs.utimesSync(project.path(file), atime, mtime)
  }
  const write = (files) => () => project.write(files)
  for (const [change, output] of [
    [sameSizeAndTime('src/a/index.ts', says('a2')), 'a2 b1 c1 1 -'],
    [write({ 'src/a.ts': says('a3') }), 'a3 b1 c1 1 -'],
    [write({ 'first/b.ts': says('b2') }), 'a3 b2 c1 1 -'],
    [write({ 'base.json': tsconfig('./third/*') }), 'a3 b3 c1 1 -'],
    [sameSizeAndTime('node_modules/c/index.mjs', says('c2')), 'a3 b3 c2 1 -'],
    [write(installed('c', {}, { main: 'other.mjs' })), 'a3 b3 c3 1 -'],
    [write({ 'src/node_modules/c/index.js': 'module.exports = "c4"' }), 'a3 b3 c4 1 -'],
    [write({ 'src/d.json': '2' }), 'a3 b3 c4 2 -'],
    [write({ 'src/more/e.ts': says('e') }), 'a3 b3 c4 2 e'],
    [() => project.settings.aliases.push({ find: 'c', replacement: '/first/b.ts' }), 'a3 b3 b2 2 e'],
    [() => fs.rmSync(project.path('src/a.ts')), 'a2 b3 b2 2 e'],
  ]) {
    change()
    expect(await project.output('e')).toBe(output)
  }
})

test('the paths of a referenced tsconfig are honoured and watched', async () => {
  const project = new ProgramProject({
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'src/cli.ts': 'import a from "@/a"; console.log(a)',
    'one/a.ts': says('one'),
    'two/a.ts': says('two'),
  })
  for (const name of ['one', 'two']) {
    project.write({ 'tsconfig.app.json': tsconfig(`./${name}/*`) })
    expect(await project.output()).toBe(name)
  }
})

test('a link that is pointed elsewhere is followed', async () => {
  const project = new ProgramProject({
    'src/cli.ts': 'import a from "./a.ts"; import b from "linked"; console.log(a, b)',
    'one/index.ts': says('one'),
    'two/index.ts': says('two'),
  })
  for (const name of ['one', 'two']) {
    for (const [link, target] of [
      ['src/a.ts', `${name}/index.ts`],
      ['node_modules/linked', name],
    ]) {
      fs.rmSync(project.path(link), { force: true })
      fs.symlinkSync(project.path(target), project.path(link))
    }
    expect(await project.output()).toBe(`${name} ${name}`)
  }
})

test.each([
  [
    'a syntax error',
    { 'src/a.ts': '\nexport default 1 +* 2' },
    /Unexpected token/,
    'src/a.ts:2:19',
    { 'src/a.ts': says('ok') },
  ],
  ['a missing module', {}, /cannot find the module '.\/a.js'/, 'src/cli.ts:2:15', { 'src/a.ts': says('ok') }],
  [
    'a missing export',
    { 'src/a.ts': 'export {}' },
    /"default" is not exported/,
    'src/cli.ts:2:8',
    { 'src/a.ts': says('ok') },
  ],
  [
    'a broken tsconfig',
    { 'src/a.ts': says('ok'), 'tsconfig.json': '{ nope' },
    /tsconfig\.json/,
    undefined,
    { 'tsconfig.json': '{}' },
  ],
])('%s is a setup error at its line, and what would fix it is an input', async (_, files, message, place, fix) => {
  const project = new ProgramProject({ 'src/cli.ts': '// é\nimport a from "./a.js"\nconsole.log(a)', ...files })
  const { error } = await project.prepare()
  expect(error).toMatchObject({ kind: 'setup', message: expect.stringMatching(message) })
  expect(error.message).toMatch(/^bin\.cli did not build: [^╭]*$/)
  expect(error.frames.map(({ file, line, column }) => `${file}:${line}:${column}`)[0]).toBe(
    place && project.path(place),
  )
  expect(await project.inputs()).toEqual(expect.arrayContaining(Object.keys(fix)))
  project.write(fix)
  expect(await project.output()).toBe('ok')
})

test('inputs are the files that can alter the program, and no others', async () => {
  const project = new ProgramProject({
    'tsconfig.json': '{}',
    'src/cli.ts': `import 'picocolors'; import './a.ts'; import { Worker } from 'node:worker_threads'
      new Worker(new URL('./worker.ts', import.meta.url)); new URL('./help.txt', import.meta.url)`,
    'src/a.ts': '',
    'src/worker.ts': 'import "./b.ts"',
    'src/b.ts': '',
    'src/help.txt': '',
    'src/unused.ts': '',
  })
  const existing = (await project.inputs()).filter((file) => !file.startsWith('..') && project.exists(file))
  expect(existing.sort().join(' ')).toBe(
    'package.json src/a.ts src/b.ts src/cli.ts src/help.txt src/worker.ts tsconfig.json',
  )
})

test('builds at once, a damaged cache and one that cannot be written to all give a working program', async () => {
  const project = new ProgramProject({ 'src/cli.ts': 'console.log("ok" as string)' })
  const programs = await Promise.all([1, 2, 3].map(() => project.prepare()))
  for (const program of programs) expect((await project.start(program)).all).toBe('ok')

  for (const name of fs.readdirSync(project.path(CACHE))) fs.truncateSync(project.path(`${CACHE}/${name}`), 9)
  expect(await project.output()).toBe('ok')

  // A file in the way stops root too.
  fs.rmSync(project.path('node_modules/.cache'), { recursive: true })
  project.write({ 'node_modules/.cache': '' })
  vi.stubEnv('TMPDIR', project.tmp)
  expect(await project.output().finally(() => vi.unstubAllEnvs())).toBe('ok')
  expect(fs.readdirSync(project.tmp)).toEqual([`vitest-testscript-cache-${process.getuid()}`])
})

test('a run leaves a code cache that V8 accepts, and runs from it behave the same', async () => {
  const imports = 'import("node:os").then((os) => console.log(typeof os.EOL))'
  const project = new ProgramProject({
    'src/cli.ts': 'import "modern"; import "old"; import "./own.ts"',
    'src/own.ts': 'console.log(import.meta.filename, import.meta.resolve("old"))',
    ...installed('modern', { 'index.js': `await ${imports}` }, { type: 'module', main: 'index.js' }),
    ...installed('old', {
      'index.js': `#!/bin/node\nconsole.log(new Error().stack.split('\\n')[1].split(':').at(-2)); require('./more')`,
      'more.js': `setTimeout(() => ${imports})`,
    }),
  })
  const program = await project.prepare()
  const first = await project.start(program)
  expect(first.all).toMatch(/^2\n.*own\.ts file:.*old.index\.js\nstring\nstring$/)
  const cache = project.path(`${CACHE}/${fs.readdirSync(project.path(CACHE)).find((name) => name.startsWith('code-'))}`)
  const { ino } = fs.statSync(cache)
  expect((await project.start(program)).all).toBe(first.all)
  // It is written again if V8 refuses any of it.
  expect(fs.statSync(cache).ino).toBe(ino)
})

test('a file that changes between two runs of one prepared program is seen', async () => {
  const project = new ProgramProject({
    'src/cli.ts': `import a from './a.ts'; import b from 'b'; import { pathToFileURL } from 'node:url'
      console.log(a, b, await import(pathToFileURL('config.mjs').href).then((each) => each.default, (error) => error.code))`,
    'src/a.ts': says('a1'),
    ...installed('b', { 'index.mjs': says('b1') }, { main: 'index.mjs' }),
  })
  const program = await project.prepare()
  fs.writeFileSync(`${project.tmp}/config.mjs`, says('c1'))
  expect((await project.start(program)).all).toBe('a1 b1 c1')
  project.write({ 'src/a.ts': says('a2'), 'node_modules/b/index.mjs': says('b2') })
  fs.rmSync(`${project.tmp}/config.mjs`)
  expect((await project.start(program)).all).toBe('a2 b2 ERR_MODULE_NOT_FOUND')
})
