import path from 'node:path'
import { findProgram } from '@testscript/runtime/process'

const real = findProgram('craftos', process.env.PATH, process.cwd())

/** CraftOS-PC if it is on PATH, or else the fake emulator. */
export const emulator = real ?? path.join(import.meta.dirname, 'fake-emulator/bin/craftos')
export const isReal = real !== undefined
export const emulatorName = isReal ? `the real CraftOS-PC (${real})` : 'the wasmoon fake emulator (no craftos on PATH)'

export const luacheck = findProgram('luacheck', process.env.PATH, process.cwd())

/** A libtest file. Its first line is the `require`, so `body` starts on line 2. */
export function testFile(body, after = '') {
  return `local t = require('/apis/libtest')({ ... })\n${body}\nt.run()\n${after}`
}
