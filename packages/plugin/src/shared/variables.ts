import type { Host } from '@testscript/runtime/case'
import { withUsualNames } from '@testscript/runtime/script'

/** What Vitest and Vite put into the environment, with the values that they give it. The user's own values stay. */
const ADDED: Record<string, RegExp> = {
  TEST: /^true$/,
  NODE_ENV: /^test$/,
  FORCE_TTY: /^(true)?$/,
  MODE: /^test$/,
  BASE_URL: /^\/$/,
  DEV: /^(1|true|false|)$/,
  PROD: /^(1|true|false|)$/,
  SSR: /^(1|true|false|)$/,
}

const OF_VITE = /^(MODE|BASE_URL|DEV|PROD|SSR)$/

/** The variables that Vite leaves alone in the main process, but overwrites in a worker. */
export function overwrittenVariables(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => OF_VITE.test(name))
  return Object.fromEntries(entries.map(([name, value = '']) => [name, value]))
}

/** Sorts out the variables of a Vitest process. `configured` is its `config.env`, into which Vite has merged its own. */
export function hostVariables(
  variables: NodeJS.ProcessEnv,
  configured: Record<string, string | boolean | undefined> = {},
  overwritten: Record<string, string> = {},
): Pick<Host, 'inherited' | 'testEnv'> {
  const isAdded = (name: string, value: string): boolean =>
    /^VITEST(_|$)/.test(name) || (Object.hasOwn(ADDED, name) && ADDED[name]?.test(value) === true)
  const inherited = [overwritten, variables].flatMap((each) =>
    Object.entries(each).filter(([name, value = '']) => !isAdded(name, value)),
  )
  const testEnv = Object.entries(configured)
    .flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)] as const]))
    .filter(([name, value]) => !OF_VITE.test(name) || !isAdded(name, value))
  return { inherited: withUsualNames(Object.fromEntries(inherited)), testEnv: Object.fromEntries(testEnv) }
}
