import type { OutputOrder } from '@testscript/runtime/process'
import type { Vocabulary } from './dispatch.ts'
import { literalWords, readCall, splitConditions } from './line.ts'

/** These read only the sources that they name. */
const NAMES_ITS_SOURCES = /^(cmp|cmpenv|cmpjson|cmpdir|match|grep|cp|stdin|exists|exitcode|called|cd|env|mkdir|rm)$/

/**
 * How to read the output of what the line at `start` runs. Two pipes cannot tell the exact
 * order of writes that come in quick succession. So if only `output` is looked at, the program gets one pipe for both.
 */
export function outputOrderFor(lines: string[], start: number, vocabulary: Vocabulary): OutputOrder {
  const { dialect, programs, extensions } = vocabulary
  let [usesOutput, mayUseStreams] = [false, false]
  for (let index = start; index < lines.length; index++) {
    try {
      const { conditions, rest } = splitConditions(literalWords(lines[index] ?? '', dialect))
      if (rest.length === 0) continue
      const { name, args } = readCall(rest)
      const isCustom = extensions.commands.has(name.text)
      const runsProgram =
        !isCustom && (name.text === 'exec' || programs.has(name.text)) && !args.at(-1)?.text.startsWith('&')
      if (index === start && runsProgram) continue
      if (index === start || (runsProgram && conditions.length === 0)) break
      usesOutput ||= args.some(({ text }) => text === 'output')
      mayUseStreams ||=
        isCustom ||
        !NAMES_ITS_SOURCES.test(name.text) ||
        args.some(({ text }) => /^std(out|err)$|^\$\{?\w+\}?$/.test(text))
    } catch {
      mayUseStreams = true
    }
  }
  return usesOutput && !mayUseStreams ? 'one-pipe' : 'arrival'
}
