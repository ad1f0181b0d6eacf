import { hintsForFormatsOff, scriptProjects } from '@testscript/plugin'
import type { Vitest } from 'vitest/node'

/** For a run that found nothing: lines that say how to run the tests that it passed over, if there are any. */
export function noScriptsHint(vitest: Vitest): string {
  const hints = new Set(scriptProjects(vitest).flatMap(({ settings }) => hintsForFormatsOff(settings)))
  return [...hints].map((hint) => `\n${hint}`).join('')
}
