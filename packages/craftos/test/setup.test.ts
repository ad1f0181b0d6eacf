import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { locateEmulator } from '../src/emulator.ts'
import { luacheck as runLuacheck } from '../src/luacheck.ts'
import { mountedFolders } from '../src/mounts.ts'
import { load, makeProject, run } from './harness.ts'
import { emulator, luacheck, testFile } from './support.ts'

const files = { 'tests/a.lua': testFile("t.test('a', function() end)") }
const withProgram = (body) => [{ ...files, 'bin/craftos': `#!/bin/sh\n${body}\n` }, { executable: 'bin/craftos' }]

test.for([
  ['no emulator', files, { executable: 'no-such-craftos' }, /no program "no-such-craftos" on PATH\nInstall CraftOS-PC/],
  ['an old emulator', ...withProgram('echo CraftOS-PC v2.7.10'), /v2\.7\.10 at .* is older than v2\.8\.3\nInstall/],
  ['another program', ...withProgram('echo "no libSDL2" >&2; exit 127'), /status 127.*\nno libSDL2\nInstall/],
  ['no ROM', ...withProgram(`exec '${emulator}' "$@" --rom "$0.none"`), /could not find its ROM\nInstall the ROM/],
  ['a missing mount', files, (root) => ({ mounts: { '/lib': `${root}/lib` } }), /at \/lib: the folder does not exist/],
  ['a file as a mount', files, (root) => ({ mounts: { '/a': `${root}/tests/a.lua` } }), /only folders/],
  ['a bad guest path', files, (root) => ({ mounts: { '/a=b': root } }), /must be ASCII/],
])('with %s, cases are listed, and fail with what to do', async ([, project, options, message]) => {
  const { outcomes } = await run(project, options)
  expect(outcomes.a).toMatchObject({ verdict: 'fail', error: { kind: 'setup', frames: [] } })
  expect(outcomes.a.message).toMatch(message)
})

test('without an emulator, cases that cannot be listed are not passed over', async () => {
  const missing = { executable: 'no-such-craftos' }
  const { verdicts } = await run({ 'tests/a.lua': testFile('t.test(tostring(1), print)') }, missing)
  expect(verdicts).toEqual({ 'a.lua': 'fail' })
  await expect(load(files, missing, { choosesByName: true })).rejects.toThrow('was not found')
})

test('a newer emulator is accepted, but neither its status nor its screen is believed', async () => {
  await expect(load(...withProgram('echo CraftOS-PC v2.10; echo __TRAPOS_TEST_OK__'))).rejects.toThrow(
    'the emulator exited with status 0 while starting',
  )
})

test.runIf(process.platform === 'linux')('descriptors do not pile up from one emulator to the next', async () => {
  const round = () => expect(load(...withProgram('echo CraftOS-PC v2.10'))).rejects.toThrow('while starting')
  const open = () => fs.readdirSync('/proc/self/fd').length
  await round()
  const first = open()
  for (let count = 0; count < 5; count++) await round()
  await expect.poll(open, { timeout: 10_000 }).toBeLessThanOrEqual(first)
})

test('the default mounts are the usual folders that exist', () => {
  const root = makeProject({ 'apis/a.lua': '', 'docs/a': '', startup: '' })
  expect(mountedFolders({}, root)).toEqual([`${root}/apis`])
  expect(mountedFolders({ mounts: { '/x': '/y' } }, root)).toEqual(['/y'])
})

describe.runIf(luacheck)('luacheck', () => {
  test('passes our own Lua', async () => {
    const { stdout } = await execa(luacheck, ['--no-color', 'packages/craftos/lua'], {
      cwd: path.join(import.meta.dirname, '../../..'),
    })
    expect(stdout).toMatch(/libtest\.lua +OK.*runtest\.lua +OK.*0 warnings \/ 0 errors/s)
  })

  test("knows ComputerCraft's and McFly's globals, unless the project has settings of its own", async () => {
    const sources = { 'a b.lua': 'sleep(os.epoch())\ndescribe()\n', 'a_spec.lua': 'describe(fs.open)\n' }
    const check = async (more) => {
      const root = makeProject({ ...sources, ...more })
      const reports = await runLuacheck([`${root}/a b.lua`, `${root}/a_spec.lua`], root)
      return reports.map(({ problems }) => problems)
    }
    expect(await check({})).toEqual([[{ line: 2, message: expect.stringMatching(/\(W113\).*describe/) }], []])
    expect(await check({ '.luacheckrc': 'global = false' })).toEqual([[], []])
    await expect(check({ '.luacheckrc': 'std = = 1' })).rejects.toThrow(/luacheck exited.*\.luacheckrc/s)
  })
})

test('the emulator is also found where macOS and Windows install it, unless another is named', () => {
  const paths = [
    'bin/Applications/CraftOS-PC.app/Contents/MacOS/craftos',
    'bin/files/CraftOS-PC/CraftOS-PC_console.exe',
    'bin/local/Programs/CraftOS-PC/CraftOS-PC_console.exe',
  ]
  const root = makeProject(Object.fromEntries(paths.map((file) => [file, ''])))
  const envs = [{ HOME: `${root}/bin` }, { ProgramFiles: `${root}/bin/files` }, { LOCALAPPDATA: `${root}/bin/local` }]
  expect(envs.map((env) => locateEmulator('craftos', root, env))).toEqual(paths.map((file) => path.join(root, file)))
  expect(locateEmulator('another', root, envs[0])).toBeUndefined()
})

test('the end of the emulator is noticed though the link stays open, as a FIFO does on macOS', async () => {
  const holder = `for word; do case $word in /.testscript/link=*) sleep 60 >/dev/null 2>&1 3>>"\${word#*=}/records" & esac; done`
  const [project, options] = withProgram(`${holder}\nexec '${emulator}' "$@"`)
  const tests = { 'tests/a.lua': testFile("t.test('a', os.shutdown)") }
  const { outcomes } = await run({ ...project, ...tests }, options)
  expect(outcomes.a.message).toContain('was os.shutdown called?')
})
