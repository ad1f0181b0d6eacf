// A fake CraftOS-PC on stock Lua 5.4, for machines without the emulator. It has the emulator's flags, mounts
// and ways of ending, and as much of CraftOS as our Lua and its tests use. It proves nothing about the emulator.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { Worker, workerData } from 'node:worker_threads'
import { LuaFactory } from 'wasmoon'

const text = { type: 'string' }
const texts = { type: 'string', multiple: true, default: [] }
const { values: flags } = parseArgs({
  strict: false,
  options: { directory: text, rom: text, script: text, exec: text, 'mount-ro': texts, 'mount-rw': texts },
})
const rom = path.join(flags.rom ?? import.meta.dirname, 'rom')
if (!fs.existsSync(rom)) {
  console.error('Could not mount ROM')
  process.exit(0)
}

// Each computer has a thread. `power` holds a 1 at the id of each that is on.
const { id, power } = workerData ?? { id: 0, power: new Int32Array(new SharedArrayBuffer(4096)) }
const disk = path.join(flags.directory, `computer/${id}`)
// What modems transmit is added to one file, which every computer reads from the time that it starts.
const ether = fs.openSync(path.join(flags.directory, 'ether'), 'a+')
let heard = fs.fstatSync(ether).size
fs.mkdirSync(disk, { recursive: true })
const mount = (readOnly) => (pair) => {
  const [, guest, host] = /^([^=]*)=(.*)$/s.exec(pair)
  return { guest: path.join('/', guest, '/'), host, readOnly: readOnly && guest !== '/' }
}
const mounts = [
  mount(false)(`/=${disk}`),
  mount(true)(`/rom=${rom}`),
  ...flags['mount-ro'].map(mount(true)),
  ...flags['mount-rw'].map(mount(false)),
]

/** Where a guest path may lie: in each of the innermost mounts that hold it. */
function placesOf(guest) {
  const holding = mounts.filter((each) => `/${guest}/`.startsWith(each.guest))
  const depth = Math.max(...holding.map((each) => each.guest.length))
  const innermost = holding.filter((each) => each.guest.length === depth)
  return innermost.map((each) => ({ ...each, file: path.join(each.host, guest.slice(depth - 1)) }))
}
const existing = (guest) => placesOf(guest).flatMap(({ file }) => (fs.existsSync(file) ? file : []))
const fileOf = (guest) => existing(guest)[0] ?? placesOf(guest)[0].file

// Contents cross as hex, since wasmoon would take them for UTF-8.
const host = {
  id,
  exists: (guest) => existing(guest).length > 0,
  isDir: (guest) => existing(guest).some((file) => fs.statSync(file).isDirectory()),
  isReadOnly: (guest) => placesOf(guest)[0].readOnly,
  list: (guest) => [...new Set(existing(guest).flatMap((folder) => fs.readdirSync(folder)))].sort().join('/'),
  makeDir: (guest) => void fs.mkdirSync(fileOf(guest), { recursive: true }),
  remove: (guest) => fs.rmSync(fileOf(guest), { recursive: true, force: true }),
  open(guest, mode) {
    fs.mkdirSync(path.dirname(fileOf(guest)), { recursive: true })
    return fs.openSync(fileOf(guest), mode)
  },
  read(fd) {
    const buffer = Buffer.allocUnsafe(65536)
    return buffer.toString('hex', 0, fs.readSync(fd, buffer))
  },
  write: (fd, hex) => fs.writeFileSync(fd, Buffer.from(hex, 'hex')),
  close: (fd) => fs.closeSync(fd),
  now: () => Date.now() - 1e12,
  wait: (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
  exit(status) {
    Atomics.store(power, id, 0)
    process.exit(status)
  },
  turnOn(other) {
    if (Atomics.exchange(power, other, 1) === 1) return
    new Worker(new URL(import.meta.url), { argv: process.argv.slice(2), workerData: { id: other, power } }).unref()
  },
  isOn: (other) => Atomics.load(power, other) === 1,
  transmit: (line) => fs.writeFileSync(ether, `${line}\n`),
  hear() {
    const buffer = Buffer.alloc(fs.fstatSync(ether).size - heard)
    heard += fs.readSync(ether, buffer, 0, buffer.length, heard)
    return buffer.toString()
  },
  script: () => flags.exec ?? fs.readFileSync(flags.script, 'utf8'),
  hasHttp: () => JSON.parse(fs.readFileSync(path.join(flags.directory, 'config/global.json'))).http_enable !== false,
}

// The BIOS returns when the computer reboots.
for (;;) {
  const lua = await new LuaFactory().createEngine({ enableProxy: false })
  lua.global.set('host', host)
  for (const name of ['files.lua', 'bios.lua'])
    lua.doStringSync(fs.readFileSync(path.join(import.meta.dirname, name), 'utf8'))
}
