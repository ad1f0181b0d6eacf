import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { chosenWatchdog, watchdogFor } from '../src/limits.ts'
import { load, makeProject, run } from './harness.ts'
import { emulator, emulatorName, testFile } from './support.ts'

/** An executable that notes the id of each emulator in `pids`. */
const noting = {
  'bin/craftos': `#!/bin/sh\n[ "$1" = --version ] || echo $$ >>"\${0%/*}/../pids"\nexec '${emulator}' "$@"\n`,
}
const pidsIn = (root) => fs.readFileSync(`${root}/pids`, 'utf8').trim().split('\n').map(Number)
const expectGone = (pid) => expect(() => process.kill(pid, 0)).toThrow('ESRCH')

describe.concurrent(`on ${emulatorName}`, () => {
  test('the case timeout ends every kind of wait and loop, in one emulator', async () => {
    const bodies = [
      'sleep(60)',
      "while true do os.pullEventRaw('never') end",
      "while true do os.queueEvent('more') os.pullEvent() end",
      'spin()',
      'while true do pcall(spin) end',
      'while true do xpcall(spin, tostring) end',
      'while true do pcall(sleep, 60) end',
      'pcall(parallel.waitForAll, spin)',
      'while true do pcall(coroutine.wrap(spin)) end',
      'coroutine.resume(early)',
    ]
    const cases = bodies.map((body, index) => `t.test('${index}', function() ${body} end)`).join('\n')
    const head = 'local function spin() while true do end end\nlocal early = coroutine.create(spin)'
    const { root, outcomes } = await run(
      { 'tests/a.lua': testFile(`${head}\n${cases}`), ...noting },
      { timeout: 100, executable: 'bin/craftos' },
    )
    expect(Object.values(outcomes).map(({ verdict, message }) => `${verdict} ${message}`)).toEqual(
      bodies.map(() =>
        expect.stringMatching(/^timeout libtest timeout: the case took more than 0\.1 s\n.*craftos\.timeout/),
      ),
    )
    expect(outcomes[0].frames).toEqual(['tests/a.lua:4'])
    expect(outcomes[3].frames).toEqual(['tests/a.lua:2', 'tests/a.lua:7'])
    expect(pidsIn(root)).toHaveLength(1)
  })

  test('the watchdog kills what Lua cannot interrupt, and a fresh emulator takes over', async () => {
    const { root, outcomes, verdicts } = await run(
      {
        'tests/a.lua': testFile(`t.test('stuck', function()
  fs.open('/trace', 'w').close()
  print('last words')
  string.find(('a'):rep(10000), '.-.-.-.-b$')
end)
t.test('after', function() assert(not fs.exists('/trace')) end)`),
        ...noting,
      },
      { timeout: 1000, watchdog: 1500, executable: 'bin/craftos' },
    )
    expect(verdicts).toEqual({ stuck: 'timeout', after: 'pass' })
    expect(outcomes.stuck).toMatchObject({
      message:
        'watchdog: the emulator was killed after 1.5s in the case "stuck"\nTo allow more, raise the option craftos.watchdog.',
      transcript: '[printed]\nlast words',
    })
    expect(pidsIn(root)).toHaveLength(2)
    pidsIn(root).forEach(expectGone)
  })

  test('neither waiting to be asked nor a long, healthy file trips the watchdog', async () => {
    const { cases, runCase } = await load(
      { 'tests/a.lua': testFile("for i = 1, 5 do t.test('' .. i, function() sleep(0.4) end) end") },
      { timeout: 100, watchdog: 1500 },
      { timeout: 0 },
    )
    await sleep(1700)
    const verdicts = []
    for (const each of cases) verdicts.push((await runCase(each)).verdict)
    expect(verdicts).toEqual(Array(5).fill('pass'))
  })

  test('the watchdog covers loading', async () => {
    await expect(load({ 'tests/a.lua': 'sleep(60)' }, { timeout: 100, watchdog: 300 })).rejects.toThrow(
      'watchdog: the emulator was killed after 300ms while loading the file',
    )
  })

  test("a file's own --timeout counts, and raises a watchdog that it would trip", async () => {
    const text = testFile("t.test('a', function() sleep(1.6) end)").replace('{ ... }', "{ '--timeout', 9 }")
    const { outcomes } = await run({ 'tests/a.lua': text }, { timeout: 100, watchdog: 1500 })
    expect(outcomes.a).toMatchObject({
      verdict: 'pass',
      warnings: ['the watchdog (1.5s) is not above the case timeout (9s), so it was raised to 13s'],
    })
  })

  test('cancelling a case ends the emulator', async () => {
    const { root, cases, runCase } = await load(
      { 'tests/a.lua': testFile("t.test('a', function() sleep(60) end)"), ...noting },
      { executable: 'bin/craftos' },
    )
    await expect(runCase(cases[0], AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' })
    pidsIn(root).forEach(expectGone)
  })
})

test('the watchdog comes from the option, else the environment, else .env', () => {
  const name = 'TRAP_CCLIBS_TEST_TIMEOUT_SECONDS'
  const root = makeProject({ '.env': `\ufeff${name}="2.5" # seconds\r\nOTHER=1` })
  expect(chosenWatchdog(0, root, { [name]: '9' })).toBe(0)
  expect(chosenWatchdog(undefined, root, { [name]: '9' })).toBe(9000)
  expect(chosenWatchdog(undefined, root, { [name]: '' })).toBe(2500)
  expect(chosenWatchdog(undefined, makeProject({}), {})).toBeUndefined()
  expect(() => chosenWatchdog(undefined, root, { [name]: '-1' })).toThrow(`${name} in the environment must be`)
  expect(() => chosenWatchdog(undefined, makeProject({ '.env': `${name}=7s` }), {})).toThrow(/in \.env .* not "7s"/)
})

test('the default watchdog follows the case timeout without a word', () => {
  expect([0, 3000, 30_000].map((timeout) => watchdogFor(timeout, undefined))).toEqual([
    { limit: 7000 },
    { limit: 7000 },
    { limit: 34_000 },
  ])
})

test('a chosen watchdog at or below the case timeout is raised to 4 s above it', () => {
  expect(watchdogFor(3000, 3000)).toEqual({ limit: 7000, note: expect.stringContaining('raised to 7s') })
  expect([watchdogFor(3000, 3001), watchdogFor(0, 1000), watchdogFor(3000, 0)]).toEqual([
    { limit: 3001 },
    { limit: 1000 },
    { limit: 0 },
  ])
})
