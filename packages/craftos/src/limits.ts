import path from 'node:path'
import { parseEnv } from 'node:util'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { readSource } from '@testscript/runtime/format'
import { formatDuration } from '@testscript/runtime/time'

const VARIABLE = 'TRAP_CCLIBS_TEST_TIMEOUT_SECONDS'
const DEFAULT_MS = 7000
const MARGIN_MS = 4000

/** The watchdog's limit in milliseconds: from the option, or else the environment, or else `.env`, if any has one. */
export function chosenWatchdog(option: number | undefined, root: string, env: NodeJS.ProcessEnv): number | undefined {
  if (option !== undefined) return option
  const fromEnvironment = env[VARIABLE]?.trim()
  const text = fromEnvironment || readDotEnv(path.join(root, '.env'))
  if (!text) return undefined
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text) * 1000
  const origin = fromEnvironment ? 'the environment' : '.env'
  throw new ScriptError('setup', `${VARIABLE} in ${origin} must be a number of seconds, such as 7, not "${text}"`)
}

function readDotEnv(file: string): string | undefined {
  if (!statOf(file)?.isFile()) return undefined
  const variables = parseEnv(new TextDecoder().decode(readSource(file).bytes)) as NodeJS.Dict<string>
  return variables[VARIABLE]?.trim()
}

/** The watchdog is for what Lua cannot interrupt, so it must leave the case timeout the time to fire. */
export function watchdogFor(timeout: number, chosen: number | undefined): { limit: number; note?: string } {
  if (chosen === undefined) return { limit: Math.max(DEFAULT_MS, timeout + MARGIN_MS) }
  if (chosen === 0 || chosen > timeout) return { limit: chosen }
  const limit = timeout + MARGIN_MS
  const [from, above, to] = [chosen, timeout, limit].map(formatDuration)
  return { limit, note: `the watchdog (${from}) is not above the case timeout (${above}), so it was raised to ${to}` }
}

export interface CaseLimit {
  /** Milliseconds; 0 for none. */
  timeout: number
  /** Where to raise it. */
  hint: string
}

/** Every source of a case timeout. `own` is what the file passes to libtest, in seconds. */
interface Timeouts {
  flag: number | undefined
  header: number | undefined
  own?: number | undefined
  option: number
}

export function caseLimitOf({ flag, header, own, option }: Timeouts): CaseLimit {
  if (flag !== undefined) return { timeout: flag, hint: 'The limit comes from --timeout.' }
  if (header !== undefined) return { timeout: header, hint: 'The limit comes from a TIMEOUT comment.' }
  if (own !== undefined) return { timeout: own * 1000, hint: 'The limit is the --timeout that the file gives libtest.' }
  const hint =
    'To allow more, raise the option craftos.timeout, or put a comment like "-- TIMEOUT: 30s" above the case.'
  return { timeout: option, hint }
}
