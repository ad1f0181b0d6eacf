import { ScriptError } from '@testscript/runtime/errors'

const QUOTED = /'([^']*)'|"([^"]*)"/g

/** Splits a line at its spaces. Quotes keep a word together, and nothing else is special, so Windows paths are safe. */
export function splitWords(line: string): string[] {
  if (/['"]/.test(line.replace(QUOTED, ''))) throw new ScriptError('broken', 'a quote is never closed')
  return (line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? []).map((word) => word.replace(QUOTED, '$1$2'))
}
