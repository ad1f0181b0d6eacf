import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { readSource } from '@testscript/runtime/format'
import { afterAll } from 'vitest'
import { craftos } from '../src/index.ts'
import { emulator } from './support.ts'

const roots = []
const opened = []
afterAll(async () => {
  for (const script of opened) await script.close?.()
  for (const root of roots) fs.rmSync(root, { recursive: true, force: true })
})

export function makeProject(files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lua é-')))
  roots.push(root)
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), content, { mode: name.startsWith('bin/') ? 0o755 : 0o644 })
  }
  return root
}

/** Loads the first of `files` as the plugin would. `options` may be a function of the project's root. */
export async function load(files, options = {}, host = {}) {
  const root = makeProject(files)
  const own = typeof options === 'function' ? options(root) : options
  const format = craftos({
    executable: emulator,
    packagePath: [],
    timeout: 20_000,
    yieldTimeout: 0,
    watchdog: 40_000,
    ...own,
  })
  const { signal } = new AbortController()
  const source = readSource(path.join(root, Object.keys(files)[0]))
  const script = await format.load(source, { root, ...host }, signal)
  opened.push(script)
  const runCase = async (each, cancel = signal) => {
    const outcome = await each.run(cancel)
    const [error] = outcome.errors
    const frames = error?.frames.map(({ file, line }) => `${path.relative(root, file)}:${line}`)
    return { ...outcome, error, message: error?.message, frames }
  }
  return { ...script, root, runCase }
}

/** Runs every case of the first of `files`, and gives the outcomes by name. */
export async function run(files, options, host) {
  const { cases, runCase, close, root } = await load(files, options, host)
  const outcomes = {}
  for (const each of cases) if (!each.pending) outcomes[each.name] = await runCase(each)
  await close?.()
  const verdicts = Object.fromEntries(Object.entries(outcomes).map(([name, { verdict }]) => [name, verdict]))
  const failed = Object.entries(outcomes).flatMap(([name, { message }]) => (message ? `${name}: ${message}` : []))
  return { root, cases, outcomes, verdicts, failed }
}
