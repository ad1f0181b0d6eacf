import { scriptProjects } from '@testscript/plugin'
import type { Vitest } from 'vitest/node'

/** For a run that found nothing: a line that says how to run the Lua tests that it passed over, if there are any. */
export async function luaHint(vitest: Vitest): Promise<string> {
  const { hasLuaTests } = await import('@testscript/craftos')
  const isMissed = scriptProjects(vitest).some(
    ({ settings }) => !settings.formats.craftos && hasLuaTests(settings.root),
  )
  return isMissed
    ? '\nThis project has Lua tests. To run them in CraftOS-PC, pass --craftos or set the option craftos: true.'
    : ''
}
