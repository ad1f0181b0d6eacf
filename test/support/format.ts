import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'

const made = []
afterAll(() => made.splice(0).forEach((directory) => fs.rmSync(directory, { recursive: true, force: true })))

export function temporaryDirectory() {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'format-')))
  made.push(directory)
  return directory
}

export const NO_EXTENSIONS = { hooks: [], commands: new Map(), conditions: new Map() }

/** Seeded, so that a failure can be repeated. `FUZZ_RUNS=1000000` is the long run. */
export const FUZZ = { seed: 20270102, numRuns: Number(process.env.FUZZ_RUNS ?? 300) }

/**
 * Runs a script through its format alone, with real processes and no Vitest in between.
 * Gives the first case's outcome, with `line` and `message` of its first error, and `text`, the file afterwards.
 */
export async function runScript(format, name, content, { root = temporaryDirectory(), ...host } = {}) {
  const file = path.join(root, name)
  fs.writeFileSync(file, content)
  const defaults = {
    inherited: process.env,
    testEnv: {},
    env: {},
    programs: new Map(),
    extensions: NO_EXTENSIONS,
    keepWork: false,
    update: false,
    verbose: false,
  }
  const { signal } = new AbortController()
  const { cases } = await format.load(
    { path: file, bytes: fs.readFileSync(file) },
    { root, ...defaults, ...host },
    signal,
  )
  const outcomes = []
  for (const each of cases) outcomes.push(await each.run(signal))
  const [error] = outcomes[0].errors
  return {
    ...outcomes[0],
    outcomes,
    file,
    line: error?.frames[0]?.line,
    message: error?.message,
    text: fs.readFileSync(file, 'utf8'),
  }
}
