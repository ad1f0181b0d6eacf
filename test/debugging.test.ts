import { setTimeout } from 'node:timers/promises'
import getPort from 'get-port'
import { expect, test, vi } from 'vitest'
import { withoutDebuggerMessages } from '../packages/runtime/src/process/debugger-messages.ts'
import { attach } from './support/inspector.ts'
import { Project } from './support/project.ts'

const SOURCES = {
  'src/cli.ts': `import { greeting } from './greeting.js'
console.log(greeting(process.argv[2]))
process.stderr.write('no line end')\n`,
  'src/greeting.ts': `interface Unused {
  word: string
}
const word: string = 'Hello'
export function greeting(name: string): string {
  const text = word + ', ' + name
  return text
}\n`,
  'plain.cjs': 'function later() {\n  return 1\n}\nconsole.log(later())\n',
  tool: "#!/usr/bin/env node\nconsole.log('tool')\n",
}
const bin = { greet: 'src/cli.ts', plain: 'plain.cjs', tool: 'tool' }
const GREETS = "# TIMEOUT: 300ms\ngreet Ada\nstdout '\\AHello, Ada\\n\\z'\nstderr '\\Ano line end\\z'\n"

/** Gives a function that attaches to the next address that the run prints. */
function addressesOf(run) {
  let printed = ''
  let used = 0
  run.all.on('data', (chunk) => (printed += chunk))
  const next = () => {
    const urls = printed.match(/ws:\/\/\S+(?=\s)/g) ?? []
    expect(urls.length, printed).toBeGreaterThan(used)
    return urls[used++]
  }
  return async () => attach(await vi.waitFor(next, { timeout: 60_000 }))
}

async function expectPass(run) {
  const { exitCode, all } = await run
  expect(exitCode, all).toBe(0)
}

test.for([
  ['the pool', {}],
  ['a worker', { setup: 'setup.js' }],
])('--inspect-brk waits in the program, past the time limit, in %s', async ([, options]) => {
  const project = Project.with({ bin, ...options }, { ...SOURCES, 'setup.js': 'export default {}', 'a.txtar': GREETS })
  const run = project.vitest(['run', `--inspect-brk=${await getPort()}`, '--no-file-parallelism'])
  const program = await addressesOf(run)()
  expect((await program.start()).at).toBe('greeting.ts:4')
  await program.breakAt('greeting.ts', 7)
  const { at, evaluate } = await program.resume()
  expect([at, await evaluate('text')]).toEqual(['greeting.ts:7', 'Hello, Ada'])
  await setTimeout(600)
  program.finish()
  await expectPass(run)
})

test('each program shows its address, also from a shell that hides its errors, or on a terminal', async () => {
  const script = `exec sh -c 'plain 2>/dev/null'\nstdout 1\ntool\ncmp output tool.txt
term greet Bo\nwait\ncmp screen screen.txt\n-- tool.txt --\ntool\n-- screen.txt --\nHello, Bo\nno line end\n`
  const run = Project.with({ bin }, { ...SOURCES, 'a.txtar': script }).cli([`--inspect-brk=${await getPort()}`])
  const next = addressesOf(run)
  for (const at of ['plain.cjs:4', 'tool:2', 'greeting.ts:4']) {
    const program = await next()
    expect((await program.start()).at).toBe(at)
    program.finish()
  }
  await expectPass(run)
})

test('two programs can wait at once, though the flag names one port', async () => {
  const script = 'plain &\nplain &\nwait\n! stderr .\n'
  const run = Project.with({ bin }, { ...SOURCES, 'a.txtar': script }).cli([`--inspect-brk=${await getPort()}`])
  const next = addressesOf(run)
  for (const program of [await next(), await next()]) {
    await program.start()
    program.finish()
  }
  await expectPass(run)
})

/** As VS Code's debugger does it: a module in NODE_OPTIONS opens each process's inspector if a variable says so. */
const BOOTLOADER = `const options = process.env.VSCODE_INSPECTOR_OPTIONS
const inspector = require('node:inspector')
if (options && /vitest\\.mjs$/.test(process.argv[1])) inspector.open(0)
if (options && /cli\\.ts$/.test(process.argv[1])) {
  inspector.open(0)
  require('node:fs').appendFileSync(JSON.parse(options).addresses, inspector.url() + '\\n')
  inspector.waitForDebugger()
}`

test("an editor's debugger reaches the program of a script and of a .sh test, and leaves no trace in its output", async () => {
  const project = Project.with(
    { bin },
    {
      ...SOURCES,
      'src/cli.ts': `debugger\n${SOURCES['src/cli.ts']}`,
      'the editor/bootloader.cjs': BOOTLOADER,
      'a.txtar': `env NODE_OPTIONS=--no-warnings\n${GREETS}`,
      'b.sh': '# TIMEOUT: 300ms\n# EXPECT_OUTPUT<<END\n# Hello, Bo\n# no line end\n# END\ngreet Bo 2>&1; echo\n',
      addresses: '',
    },
  )
  const env = {
    NODE_OPTIONS: ` --require ${JSON.stringify(project.path('the editor/bootloader.cjs'))} `,
    VSCODE_INSPECTOR_OPTIONS: JSON.stringify({ addresses: project.path('addresses') }),
  }
  const run = project.run([], { env })
  const addresses = () => project.read('addresses').split('\n').slice(0, -1)
  await expect.poll(addresses, { timeout: 60_000 }).not.toHaveLength(0)
  await setTimeout(600)
  for (const index of [0, 1]) {
    await expect.poll(() => addresses()[index], { timeout: 60_000 }).toBeDefined()
    const program = await attach(addresses()[index])
    expect((await program.start()).at).toBe('cli.ts:1')
    program.finish()
  }
  const { statuses, output } = await run
  expect(statuses, output).toEqual({ 'a.txtar': 'passed', 'b.sh': 'passed' })
})

test("a message's line end may come later, and other bytes pass as they are", () => {
  const written = []
  const write = withoutDebuggerMessages((chunk) => written.push(chunk))
  for (const chunk of ['\xff?Debugger attached.', '\r\n\r\n', '\n', 'Debugger attached. So what\n'])
    write(Buffer.from(chunk, 'latin1'))
  expect(Buffer.concat(written).toString('latin1')).toBe('\xff?\r\n\nDebugger attached. So what\n')
})
