// The layer for macOS works on Linux too. Each test here imitates one fact about macOS, so it runs on either.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { PassThrough } from 'node:stream'
import { execa } from 'execa'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { processesWith, uniqueSeconds, until } from '../../../test/support/processes.ts'
import { platform } from '../src/platform/index.ts'
import { listSince } from '../src/platform/macos/process-table.ts'
import { Scope } from '../src/scope.ts'

vi.mock('../src/platform/index.ts', async () => ({ platform: (await import('../src/platform/macos/index.ts')).macos }))
afterEach(() => void vi.unstubAllEnvs())

const { PATH } = process.env

function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'macos-')))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Puts a `ps` first on our own PATH. Gives a function that lists the calls to it. */
function replacePs(body) {
  const folder = temporaryFolder()
  fs.writeFileSync(`${folder}/calls`, '')
  fs.writeFileSync(`${folder}/ps`, `#!/bin/sh\necho "$*" >>${folder}/calls\nPATH='${PATH}'\n${body}\n`, { mode: 0o755 })
  vi.stubEnv('PATH', `${folder}:${PATH}`)
  return () => fs.readFileSync(`${folder}/calls`, 'utf8').split('\n').slice(0, -1)
}

function open() {
  const scope = new Scope({ timeout: 0 })
  onTestFinished(() => scope.close())
  const env = { PATH, HOME: scope.mkdir('home') }
  const start = (file, args, { cwd = scope.directory, ...options } = {}) =>
    scope.start({ file, args, cwd, env }, options)
  return { scope, start }
}

test('a short script never waits for a full ps, and the event loop never waits for any', async () => {
  const gate = path.join(temporaryFolder(), 'gate')
  const calls = replacePs(`until [ -e ${gate} ]; do sleep 0.01; done; exec ps "$@"`)
  const { scope, start } = open()
  await start('/bin/sh', ['-c', 'sleep 60 >/dev/null 2>&1 &']).done
  const closing = scope.close()
  await until(() => calls().length > 0)
  fs.writeFileSync(gate, '')
  await closing
  expect(calls().filter((call) => !call.includes(' -p '))).toEqual([])
})

test('no ps runs when no unknown process is alive', async () => {
  const calls = replacePs('exec ps "$@"')
  const { pid } = open().start('/bin/sh', ['-c', ''])
  // Other tests are running beside this one, so every other session counts as known.
  expect(await listSince({ pid, time: performance.now() }, () => true)).toEqual([])
  expect(calls()).toEqual([])
})

const DETACH = `require('child_process').spawn('sleep', [process.argv[1]], { detached: true, stdio: 'ignore' }).unref()`

const PS = {
  'shows variables': 'exec ps "$@"',
  "shows no variables, as for Apple's programs": `exec ps $(echo "$*" | sed 's/^eww/ww/')`,
  'is refused, as in a sandbox': 'echo "ps: Operation not permitted" >&2; exit 1',
}

test.for(Object.keys(PS))('jobs under set -m and detached children are killed where ps %s', async (kind) => {
  const [job, detached, strangers] = [uniqueSeconds(), uniqueSeconds(), uniqueSeconds()]
  const [{ scope, start }, other] = [open(), open()]
  await start('/bin/bash', ['-c', `set -m; sleep ${job} >/dev/null 2>&1 &`], { cwd: '/' }).done
  await start(process.execPath, ['-e', DETACH, detached]).done
  await other.start(process.execPath, ['-e', DETACH, strangers]).done
  const counts = () => [job, detached, strangers].map((each) => processesWith(`sleep ${each}`).length)
  await expect.poll(counts, { timeout: 30_000 }).toEqual([1, 1, 1])
  replacePs(PS[kind])
  await scope.close()
  vi.unstubAllEnvs()
  expect(counts()).toEqual([0, 0, 1])
})

test('a daemon that works elsewhere is found by its variables', async () => {
  const { scope, start } = open()
  const marker = uniqueSeconds()
  const daemon = DETACH.replace("'sleep', [", "process.execPath, ['-e', 'setInterval(Date, 1000)', ")
  await start(process.execPath, ['-e', daemon, marker], { cwd: '/' }).done
  expect(processesWith(marker)).toHaveLength(1)
  await scope.close()
  expect(processesWith(marker)).toEqual([])
})

test("a program's input and output are real pipes", async () => {
  const { start } = open()
  const program = `const isPipe = (fd) => fs.fstatSync(fd).isFIFO()
process.stdin.on('end', () => console.error([0, 1, 2].every(isPipe))).pipe(process.stdout)`
  const text = 'x'.repeat(300_000)
  for (const input of [Buffer.alloc(0), Buffer.from(text), new PassThrough().end(text)]) {
    const job = start(process.execPath, ['-e', program], { input })
    expect(await job.done).toEqual({ code: 0 })
    expect([job.stdout.length, String(job.stderr.bytes())]).toEqual([input.length ?? text.length, 'true\n'])
  }
})

test("scratch directories avoid the user's long temporary folder, which leaves no room for a socket", () => {
  const chosen = temporaryFolder()
  const usual = path.join(chosen, 'var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T')
  fs.mkdirSync(usual, { recursive: true })
  vi.stubEnv('TMPDIR', usual)
  expect(platform.temporaryFolder()).toBe(fs.realpathSync('/tmp'))
  vi.stubEnv('TMPDIR', chosen)
  expect(platform.temporaryFolder()).toBe(chosen)
})

test('a launcher is no new executable file for XProtect to scan, and works through a link', async () => {
  const folders = [temporaryFolder(), temporaryFolder()]
  for (const [index, folder] of folders.entries())
    platform.writeLauncher(folder, 'say it', {
      file: '/bin/sh',
      args: ['-c', 'echo "$N|$1"', ''],
      env: { N: `${index}` },
    })
  const [first, second] = folders.map((folder) => path.join(folder, 'say it'))
  expect(fs.statSync(first).ino).toBe(fs.statSync(second).ino)
  fs.symlinkSync(path.relative(folders[0], second), `${folders[0]}/link`)
  const outputs = [first, second, `${folders[0]}/link`].map(async (file) => (await execa(file, ["a 'b"])).stdout)
  expect(await Promise.all(outputs)).toEqual(["0|a 'b", "1|a 'b", "1|a 'b"])
})
