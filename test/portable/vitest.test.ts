import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { watch } from '../support/watching.ts'
import { expectPassed } from './support.ts'

const greeter = {
  'src/cli.ts': "import { greet } from './lib/greet.js'\nconsole.log(greet(process.argv[2]))\n",
  'src/lib/greet.ts': `export function greet(name?: string): string {
  if (name === undefined) {
    return 'Hello?'
  }
  return \`Hello, \${name}!\`
}
`,
  'test/greet.txtar': "exec greet Ada\nstdout 'Hello, Ada!'\n",
}
const bin = { greet: './src/cli.ts' }

test('watch mode follows a script, a new script and the source of a program', async () => {
  const project = Project.with({ bin }, { ...greeter, 'test/other.txtar': 'exists .\n' })
  const { first, next } = await watch(project)
  expect(first).toEqual({ 'test/greet.txtar': 'passed', 'test/other.txtar': 'passed' })
  expect(await next({ 'test/other.txtar': '! exists .\n' })).toEqual({ 'test/other.txtar': 'failed' })
  expect(await next({ 'test/new.txtar': 'exists .\n' })).toEqual({ 'test/new.txtar': 'passed' })
  const changed = { 'src/lib/greet.ts': greeter['src/lib/greet.ts'].replace('Hello,', 'Bye,') }
  expect(await next(changed)).toMatchObject({ 'test/greet.txtar': 'failed' })
})

test('coverage counts what a program ran, under the name of its source', async () => {
  const coverage = { include: ['src/**'], reporter: ['lcovonly'] }
  const project = Project.with({ bin }, { ...greeter, 'src/unused.ts': 'console.log(1)\n' }, { coverage })
  const run = await project.run(['--coverage'])
  expectPassed(run, 'test/greet.txtar')
  const records = project.read('coverage/lcov.info').replaceAll('\\', '/').split('SF:').slice(1)
  const missed = records.map((each) => [
    each.split(/\r?\n/)[0],
    [...each.matchAll(/^DA:(\d+),0/gm)].map(([, line]) => +line),
  ])
  expect(missed.sort()).toEqual([
    ['src/cli.ts', []],
    ['src/lib/greet.ts', [3]],
    ['src/unused.ts', [1]],
  ])
})

test('a setup module, the builder and the fixture work in one run', async () => {
  const project = Project.with(
    { bin, setup: './test/setup.ts', txtar: { exclude: ['data'] } },
    {
      ...greeter,
      'test/setup.ts': `import { defineSetup } from 'vitest-testscript/test'
export default defineSetup({ commands: { shout: (script, [word]) => void (script.stdout = word.toUpperCase()) } })`,
      'test/shout.txtar': 'shout hi\nstdout HI\n',
      'data/built.txtar': 'exec greet $WHO\nstdout Grace\n',
      'test/builder.test.ts': `import { run } from 'vitest-testscript/test'
run('data', { bin: ${JSON.stringify(bin)} }).setup((script) => script.setEnv('WHO', 'Grace')).execute()`,
      'test/fixture.test.ts': `import { expect } from 'vitest'
import { test } from 'vitest-testscript/test'
test('greets', async ({ script }) => {
  await script.exec('greet', ['a&b'])
  expect(script.stdout).toBe('Hello, a&b!\\n')
  await script.run('exists sub/file\\n-- sub/file --\\n')
})`,
    },
    { testTimeout: 60_000 },
  )
  const run = await project.run()
  for (const file of ['greet.txtar', 'shout.txtar', 'builder.test.ts', 'fixture.test.ts'])
    expectPassed(run, `test/${file}`)
})

test('the command runs the files and folders that it is given, and checks, packs and unpacks', async () => {
  const project = new Project({
    ...greeter,
    'test/deep/b.txtar': 'exists .\n',
    'bad/c.txtar': 'exec greet\nfrobnicate\n',
  })
  const ran = await project.cli(['--bin', 'greet=src/cli.ts', project.path('test/deep'), 'test/greet.txtar'])
  expect([ran.exitCode, /Tests +(.*)/.exec(ran.all)?.[1]], ran.all).toEqual([0, '2 passed (2)'])

  const checked = await project.cli(['check', 'bad'])
  expect(checked.all).toContain('bad/c.txtar:2: unknown command "frobnicate"')

  const packed = await project.cli(['pack', 'src'], { stripFinalNewline: false })
  expect(packed.stdout).toMatch(/^-- cli\.ts --\n[^]*\n-- lib\/greet\.ts --\n/)
  project.write({ 'packed.txt': packed.stdout })
  const unpacked = await project.cli(['unpack', 'packed.txt', 'copy'])
  expect(unpacked.exitCode, unpacked.all).toBe(0)
  expect(fs.readFileSync(project.path('copy/lib/greet.ts'), 'utf8')).toBe(greeter['src/lib/greet.ts'])
})
