import fs from 'node:fs'
import { execa } from 'execa'
import { describe, expect, test, vi } from 'vitest'
import { product } from './support/install.ts'
import { isRunning, peekCalls, takeCalls, TOOLS, withFakeModel } from './support/model.ts'
import { Project } from './support/project.ts'

// What the tools print, and their statuses 0, 1 and 3, are tested by the scripts in test/scripts/ai.

const project = new Project({ text: 'a bug, here\n' })
const log = project.path('calls')

function start(tool, args, { env, node = [], ...options } = {}) {
  const line = [...node, `${product}/dist/${tool}.js`, ...args]
  return project.node(line, { env: withFakeModel(log, env), stripFinalNewline: false, ...options })
}

const patiently = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

describe.each(TOOLS)('%s', (tool) => {
  const failed = (exitCode, message) => ({
    exitCode,
    stdout: '',
    stderr: expect.stringContaining(`${tool}: ${message}`),
  })

  test('gives help, and 2 for misuse, without a model', async () => {
    takeCalls(log)
    const help = await start(tool, ['--help'])
    expect(help).toMatchObject({ exitCode: 0, stderr: '', stdout: expect.stringMatching(`^Usage: ${tool} `) })
    expect(await start(tool, ['-Z', 'a,b', 'text'])).toMatchObject(failed(2, 'unknown option -Z'))
    expect(await start(tool, ['a,b', 'text', 'gone'])).toMatchObject(failed(2, 'gone: no such file or directory'))
    expect(takeCalls(log)).toEqual([])
  })

  test('gives 4 for an error that claude reports with status 0', async () => {
    const result = await start(tool, ['a,b', 'text'], { env: { FAKE_MODEL: 'quiet-error' } })
    expect(result).toMatchObject(failed(4, 'claude reported an error: Invalid API key'))
  })

  test('gives 127 without claude', async () => {
    const result = await start(tool, ['a,b', 'text'], { env: { PATH: project.tmp } })
    expect(result).toMatchObject(failed(127, 'claude is not installed'))
    expect(result.stderr).toContain('AI_COMMAND')
  })

  const signal = TOOLS.indexOf(tool) % 2 ? 'SIGTERM' : 'SIGINT'
  test(`gives 130 on ${signal}, and leaves no process`, async () => {
    takeCalls(log)
    const running = start(tool, ['a,b', 'text'], { env: { FAKE_MODEL: 'hang' } })
    await patiently(() => expect(peekCalls(log)).toHaveLength(1))
    const [{ pids }] = takeCalls(log)
    expect(pids.filter(isRunning)).toHaveLength(2)
    process.kill(running.pid, signal)
    expect(await running).toMatchObject({ exitCode: 130, all: '' })
    expect(pids.filter(isRunning)).toEqual([])
    await patiently(() => expect(fs.readdirSync(project.tmp)).toEqual([]))
  })
})

test('a model that hangs is ended at AI_TIMEOUT, and one that crashes is quoted', async () => {
  takeCalls(log)
  const hung = await start('ai-test', ['x', 'text'], { env: { FAKE_MODEL: 'hang', AI_TIMEOUT: '3s' } })
  expect(hung).toMatchObject({ exitCode: 4, stderr: expect.stringContaining('no answer within 3s') })
  expect(takeCalls(log).map(({ pids }) => pids.map(isRunning))).toEqual([[false, false]])
  const crashed = await start('ai-test', ['x', 'text'], { env: { FAKE_MODEL: 'crash' } })
  expect(crashed).toMatchObject({
    exitCode: 4,
    stderr: 'ai-test: claude exited with status 1: the fake model crashed\n',
  })
})

test('input that is too long, endless or not text is refused before any call', async () => {
  project.write({ long: 'x'.repeat(300_000), utf16: Buffer.from('\ufeffhello\n', 'utf16le') })
  takeCalls(log)
  for (const [tool, file, exitCode, message] of [
    ['ai-tr', '/dev/zero', 3, 'the input is over the limit of 64 KiB'],
    ['ai-test', 'long', 3, 'the input is over the limit of 256 KiB'],
    ['ai-grep', 'long', 3, 'long: line 1 is over the limit of 256 KiB'],
    ['ai-grep', 'utf16', 2, 'utf16: line 1 is not UTF-8 text'],
    ['ai-cut', 'utf16', 2, 'utf16 is not UTF-8 text'],
    ['ai-class', '.', 2, '.: is a directory'],
  ]) {
    expect(await start(tool, ['a,b', file])).toMatchObject({ exitCode, stderr: expect.stringContaining(message) })
  }
  expect(takeCalls(log)).toEqual([])
})

test('lines come out byte for byte, whatever their ends and encoding', async () => {
  const input = Buffer.from('\xef\xbb\xbfhit one\r\nmiss\r\nhit caf\xe9', 'latin1')
  const { stdout } = await start('ai-grep', ['hit'], { stdin: 'pipe', input, encoding: 'latin1' })
  expect(stdout).toBe('hit one\r\nhit caf\xe9\n')
  expect(takeCalls(log)[0].input).toEqual(['hit one', 'miss', 'hit caf\ufffd'])
})

test('a FIFO is read, and waiting on one can be interrupted', async () => {
  await execa('mkfifo', [project.path('fifo')])
  const reading = start('ai-grep', ['hit', 'fifo'])
  await fs.promises.writeFile(project.path('fifo'), 'hit\nmiss\n')
  expect(await reading).toMatchObject({ exitCode: 0, all: 'hit\n' })
  const waiting = start('ai-grep', ['hit', 'fifo'])
  const writer = await fs.promises.open(project.path('fifo'), 'w')
  process.kill(waiting.pid, 'SIGTERM')
  // Elsewhere, Node waits for the writer before it exits.
  if (process.platform === 'linux') await waiting
  await writer.close()
  expect((await waiting).exitCode).toBe(130)
})

test('nothing but Node and our own small modules loads before there is a question', async () => {
  project.write({
    'hooks.mjs': `import { writeSync } from 'node:fs'
export const resolve = (name, context, next) => (writeSync(2, name + '\\n'), next(name, context))`,
    'trace.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url)`,
  })
  const packages = async (args) => {
    const { stderr } = await start('ai-grep', args, { node: ['--no-warnings', '--import', './trace.mjs'] })
    expect(stderr).toContain('node:util')
    return stderr.split('\n').filter((name) => /^(?!node:|file:)[@\w]/.test(name))
  }
  expect(await packages(['bug', '/dev/null'])).toEqual([])
  expect((await packages(['bug', 'text'])).filter((name) => /vite|rolldown|ajv/.test(name))).toEqual([])
})

describe('long input', () => {
  // In sh, since it runs hundreds of times. It notes how many of it there are, and the first call ends last.
  const model = `mkdir running/$$; ls running | wc -l >>at-once
mkdir first 2>/dev/null && sleep 0.5
echo "{\\"lines\\": [$(grep '^[0-9]*: "hit' | cut -d: -f1 | paste -s -d, -)]}"
rmdir running/$$`
  const lines = Array.from(
    { length: 100_000 },
    (_, index) => `${index % 7 ? 'miss' : 'hit'} ${index} ${'x'.repeat(40)}`,
  )
  const env = { AI_COMMAND: 'exec sh model' }
  const prepare = () => {
    for (const file of ['running', 'first', 'at-once']) fs.rmSync(project.path(file), { recursive: true, force: true })
    project.write({ model, 'running/.keep': '', big: `${lines.join('\n')}\n` })
  }
  const counts = () => project.read('at-once').trim().split('\n').map(Number)

  test('100,000 lines keep their order and numbers, in under 200 MB, with at most four models at once', async () => {
    prepare()
    project.write({ 'peak.cjs': `process.on('exit', () => console.error(process.resourceUsage().maxRSS))` })
    const { exitCode, stdout, stderr } = await start('ai-grep', ['-n', 'x', 'big'], { env, node: ['-r', './peak.cjs'] })
    expect(exitCode).toBe(0)
    expect(stdout).toBe(lines.flatMap((line, index) => (index % 7 ? [] : `${index + 1}:${line}\n`)).join(''))
    expect(stderr).toMatch(/^\d+\n$/)
    expect(Number(stderr) * 1024).toBeLessThan(200e6)
    expect(counts()).toHaveLength(200)
    expect(Math.max(...counts())).toBeLessThanOrEqual(4)
    expect(Math.max(...counts())).toBeGreaterThan(1)
  })

  test('a closed pipe ends the tool quietly, with no more questions', async () => {
    prepare()
    const line = `{ "$0" "$1" -v x big; echo "status $?" >&2; } | head -n 1`
    const { stdout, stderr } = await execa('sh', ['-c', line, process.execPath, `${product}/dist/ai-grep.js`], {
      cwd: project.root,
      env: withFakeModel(log, env),
    })
    expect([stdout, stderr]).toEqual([lines[1], 'status 0'])
    expect(counts().length).toBeLessThan(50)
  })

  test('a closed pipe does not turn false into success', async () => {
    const running = start('ai-test', ['mentions the moon', 'text'], { buffer: false, all: false })
    running.stdout.destroy()
    expect((await running).exitCode).toBe(1)
  })
})
