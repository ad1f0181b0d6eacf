import path from 'node:path'
import { parseEnv } from 'node:util'
import { formatDuration, readSource, ScriptError, statOf } from '@testscript/runtime'

const VARIABLE = 'TRAP_CCLIBS_TEST_TIMEOUT_SECONDS'
const DEFAULT_MS = 7000
const MARGIN_MS = 4000

/** The watchdog's limit in milliseconds: from the option, or else the environment, or else `.env`. */
export function chosenWatchdog(option: number | undefined, root: string, env: NodeJS.ProcessEnv): number {
  if (option !== undefined) return option
  const fromEnvironment = env[VARIABLE]?.trim()
  const text = fromEnvironment || readDotEnv(path.join(root, '.env'))
  if (!text) return DEFAULT_MS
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
export function watchdogAbove(timeout: number, chosen: number): { limit: number; note?: string } {
  if (chosen === 0 || chosen > timeout) return { limit: chosen }
  const limit = timeout + MARGIN_MS
  const [from, above, to] = [chosen, timeout, limit].map(formatDuration)
  return { limit, note: `the watchdog (${from}) is not above the case timeout (${above}), so it was raised to ${to}` }
}
