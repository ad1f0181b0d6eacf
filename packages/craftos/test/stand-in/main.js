// A stand-in for CraftOS-PC on stock Lua 5.4, for machines without the emulator. It has the emulator's flags, mounts
// and ways of ending, and as much of CraftOS as our Lua and its tests use. It proves nothing about the emulator.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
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

const disk = path.join(flags.directory, 'computer/0')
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
  exists: (guest) => existing(guest).length > 0,
  isDir: (guest) => existing(guest).some((file) => fs.statSync(file).isDirectory()),
  isReadOnly: (guest) => placesOf(guest)[0].readOnly,
  list: (guest) => [...new Set(existing(guest).flatMap((folder) => fs.readdirSync(folder)))].sort().join('/'),
  remove: (guest) => fs.rmSync(fileOf(guest), { recursive: true, force: true }),
  open(guest, mode) {
    fs.mkdirSync(path.dirname(fileOf(guest)), { recursive: true })
    return fs.openSync(fileOf(guest), mode)
  },
  read(fd) {
    const buffer = Buffer.alloc(65536)
    return buffer.toString('hex', 0, fs.readSync(fd, buffer))
  },
  write: (fd, hex) => fs.writeFileSync(fd, Buffer.from(hex, 'hex')),
  close: (fd) => fs.closeSync(fd),
  now: () => Date.now() - 1e12,
  wait: (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
  exit: (status) => process.exit(status),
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
