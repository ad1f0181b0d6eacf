import { describe, expect, test } from 'vitest'
import { run } from './harness.ts'
import { emulatorName, testFile } from './support.ts'

const server = `rednet.open('top')
print('serving ' .. (... or ''))
while true do
  local sender, message = rednet.receive()
  if message == 'break' then error('the server broke') end
  if peripheral.isPresent('left') then peripheral.call('left', 'write', message) end
  rednet.send(sender, message:upper())
end`

const connect = "t.beforeEach(function() t.attach('top', 'modem') rednet.open('top') end)"

describe.concurrent(`on ${emulatorName}`, () => {
  test('a test reads the screen, which each case finds empty, and a monitor', async () => {
    const { failed, outcomes } = await run({
      'tests/a.lua': testFile(`t.test('draws', function()
  print('one')
  term.setCursorPos(3, 3)
  term.write('three')
  t.equal(t.screen(), 'one\\n\\n  three')
end)
t.test('starts empty', function() t.equal({ t.screen(), term.getCursorPos() }, { '', 1, 1 }) end)
t.test('monitor', function()
  t.attach('right', 'monitor', 4, 2)
  local monitor = peripheral.find('monitor')
  monitor.write('clipped')
  t.equal({ t.screen('right'), t.screen(), peripheral.getType('right') }, { 'clip', '', 'monitor' })
  monitor.setTextScale(0.5)
  t.equal({ monitor.getSize() }, { 8, 4 })
  t.equal({ os.pullEvent('monitor_resize') }, { 'monitor_resize', 'right' })
end)
t.test('no monitor', function() t.screen('right') end)`),
    })
    expect(failed).toEqual([expect.stringMatching(/^no monitor: .*a\.lua:18: screen takes nothing, or the side/)])
    expect(outcomes['starts empty'].printed).toBe('')
  })

  test("another computer's replies, screens, output and coverage reach the case", async () => {
    const { root, failed, outcomes } = await run(
      {
        'tests/a.lua': testFile(`${connect}
t.test('asks', function()
  local peripherals = { top = 'modem', left = { 'monitor', 9, 2 } }
  local other = t.startComputer('/servers/s.lua', { id = 5, args = { 'a b' }, peripherals = peripherals })
  rednet.send(other.id, 'hi')
  t.equal({ rednet.receive() }, { 5, 'HI' })
  t.equal({ other.screen(), other.screen('left') }, { 'serving a b', 'hi' })
  print('done')
end)
t.test('is alone', function()
  rednet.send(5, 'hi')
  t.equal(rednet.receive(nil, 0.2), nil)
end)`),
        'servers/s.lua': server,
      },
      {},
      { coverage: true },
    )
    expect(failed).toEqual([])
    expect(outcomes.asks.printed).toBe('done\n[computer 5]\nserving a b')
    expect(outcomes.asks.coverage[`${root}/servers/s.lua`].lines).toEqual({ 1: 1, 2: 1, 3: 1, 4: 2, 5: 1, 6: 1, 7: 1 })
  })

  test('its crash fails the case at once, and even one that has ended', async () => {
    const start = "rednet.send(t.startComputer('/servers/s.lua').id, 'break')"
    const { outcomes } = await run({
      'tests/a.lua': testFile(`${connect}
t.test('waits', function() ${start} rednet.receive() end)
t.test('ends', function() ${start} end)`),
      'servers/s.lua': server,
    })
    for (const { verdict, errors, frames } of Object.values(outcomes)) {
      expect([verdict, frames[0]]).toEqual(['fail', 'servers/s.lua:5'])
      expect(errors.map(({ message }) => message)).toEqual(['computer 1 crashed: /servers/s.lua:5: the server broke'])
    }
  })

  test('a computer from periphemu runs the startup files, and reports their crash', async () => {
    const { failed } = await run({
      'tests/a.lua': testFile("t.test('a', function() periphemu.create(1, 'computer') end)"),
      'startup/a.lua': '\nlocal = 1',
    })
    expect(failed).toEqual([expect.stringMatching(/^a: computer 1 crashed: \/startup\/a\.lua:2: /)])
  })

  test('one that is started outside a case serves them all, and its first event is not lost', async () => {
    const { failed, cases } = await run({
      'tests/a.lua': testFile(`t.attach('top', 'modem')
rednet.open('top')
t.beforeAll(function()
  t.startComputer('/servers/count.lua')
  t.equal({ rednet.receive() }, { 1, 0 })
end)
for count = 1, 2 do
  t.test('' .. count, function() rednet.send(1, '') t.equal({ rednet.receive() }, { 1, count }) end)
end`),
      'servers/count.lua': "rednet.open('top')\nfor count = 0, 9 do rednet.send(0, count) rednet.receive() end",
    })
    expect([cases.length, failed]).toEqual([2, []])
  })

  test('one that never yields is named, and one may reboot', async () => {
    const { outcomes } = await run({
      'tests/a.lua': testFile(`-- TIMEOUT: 500ms
t.test('spins', function() t.startComputer('/servers/spin.lua') end)
t.test('reboots', function() t.equal(t.startComputer('/servers/twice.lua').screen(), 'again') end)`),
      'servers/spin.lua': 'while true do end',
      'servers/twice.lua':
        "if fs.exists('/mark') then print('again') else fs.open('/mark', 'w').close() os.reboot() end",
    })
    expect(outcomes.spins.message).toMatch(/^libtest timeout.*Computer 1 was starting, or did not yield/s)
    expect(outcomes.reboots.errors).toEqual([])
  })

  test('mistakes and shutdowns are named', async () => {
    const { failed } = await run({
      'tests/a.lua': testFile(`t.test('missing', function() t.startComputer('/lib/none.lua') end)
t.test('option', function() t.startComputer('/servers/off.lua', { arg = {} }) end)
t.test('off', function() t.startComputer('/servers/off.lua').screen() end)
t.test('own', function() t.startComputer('/servers/idle.lua') os.shutdown() end)`),
      'servers/off.lua': 'os.shutdown()',
      'servers/idle.lua': '',
    })
    expect(failed).toEqual([
      expect.stringContaining('a.lua:2: there is no program /lib/none.lua; is its folder in craftos.mounts?'),
      expect.stringContaining('a.lua:3: startComputer takes'),
      expect.stringContaining('computer 1 is off'),
      expect.stringContaining('exited with status 0 in the case "own"'),
    ])
  })
})
