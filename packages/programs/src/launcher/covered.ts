import { Module } from './builtins.ts'
import { hideFlags, passOn, STARTERS } from './children.ts'
import { startCounting } from './counting.ts'

// Runs by `node --require` in a JavaScript program, while coverage is being collected.

const flags = [`--require=${import.meta.filename}`]
const env = startCounting()
const isNeededFor = (script: string): boolean => /\.[cm]?[jt]sx?$/.test(script) || script === process.argv[1]
hideFlags(flags)
for (const id of STARTERS) passOn(id, { flags, isNeededFor, env })
Module.syncBuiltinESMExports()
