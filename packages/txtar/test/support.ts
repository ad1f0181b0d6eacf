import { expect } from 'vitest'
import { runScript } from '../../../test/support/format.ts'
import { txtar } from '../src/index.ts'

export function format(options = {}) {
  const flags = { requireExplicitExec: false, requireUniqueNames: false, continueOnError: false }
  return txtar({ dialect: 'go', timeout: 20_000, ...flags, ...options })
}

export function run(text, options = {}, host = {}) {
  return runScript(format(options), 'case.txtar', text, host)
}

export async function passes(text, options = {}, host = {}) {
  const { verdict, message, transcript } = await run(text, options, host)
  expect([verdict, message], transcript).toEqual(['pass', undefined])
}
