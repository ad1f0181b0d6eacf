import fs from 'node:fs'
import path from 'node:path'
import { describeEnding, runAttached, statusOf } from '@testscript/runtime/process'
import { checkRom, computerFlags, configure, findEmulator, luaFile, overlayOf } from './emulator.ts'
import { checkMounts, mountsOf } from './mounts.ts'
import type { CraftosSettings } from './options.ts'

/** Hands the terminal to an emulator that has the tests' mounts, and gives its exit status. `flags` are its own. */
export async function runInteractively(options: CraftosSettings, root: string, flags: string[]): Promise<number> {
  const mounts = mountsOf(options, root)
  checkMounts(mounts)
  const file = await findEmulator(options.executable, root)
  const directory = path.join(root, '.craftos')
  configure(directory)
  fs.writeFileSync(path.join(directory, '.gitignore'), '*\n')
  // Mounts at one path are merged, and the first to have a file wins: so the project's own libtest.lua does.
  const ours = ['apis', 'programs'].map((name) => ({ guest: `/${name}`, host: luaFile(name) }))
  const autorun = { guest: '/rom/autorun', host: luaFile('autorun') }
  const args = [...computerFlags(directory, [...mounts, ...ours, autorun]), ...flags]
  // /programs is not on the shell's path.
  const shortcut = path.join(overlayOf(directory), 'runtest.lua')
  if (!fs.existsSync(shortcut)) fs.copyFileSync(luaFile('programs/runtest.lua'), shortcut)
  const quiet = flags.includes('--headless') && { SDL_AUDIODRIVER: 'dummy' }
  // With SDL's handlers, the emulator would ignore SIGINT and SIGTERM.
  const env = { ...quiet, SDL_NO_SIGNAL_HANDLERS: '1', ...process.env }
  const ending = await runAttached({ file, args, cwd: process.cwd(), env })
  if (ending.startError) throw new Error(`${file} ${describeEnding(ending)}`)
  checkRom(ending.stderr)
  return statusOf(ending)
}
