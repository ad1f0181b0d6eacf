import path from 'node:path'
import { splitWords } from '@testscript/checks'
import type { Options } from '@testscript/plugin'
import { messageOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { type Arguments, BadUsage } from './flags.ts'

/** The options that `--judge`, `--no-judge` and `--rejudge` stand for. */
export function judgeOptions(flags: Arguments['flags']): Pick<Options, 'judge' | 'rejudge'> {
  const [line, ...others] = flags.get('judge') ?? []
  if (others.length > 0) throw new BadUsage('--judge is given twice')
  if (flags.has('no-judge')) {
    if (line !== undefined) throw new BadUsage('--judge and --no-judge contradict each other')
    if (flags.has('rejudge')) throw new BadUsage('--rejudge needs a judge, so it does not go with --no-judge')
    return { judge: false, rejudge: false }
  }
  return {
    ...(line !== undefined && { judge: line === 'claude' ? line : { command: readCommand(line) } }),
    ...(flags.has('rejudge') && { rejudge: true }),
  }
}

function readCommand(line: string): string[] {
  let words: string[]
  try {
    words = line.includes(' ') && statOf(line)?.isFile() ? [path.resolve(line)] : splitWords(line)
  } catch (error) {
    throw new BadUsage(`--judge: ${messageOf(error)}`)
  }
  const [program, ...args] = words
  if (!program) throw new BadUsage('--judge needs a command')
  if (/[|&;<>]/.test(line.replace(/'[^']*'|"[^"]*"/g, '')) || /^\w+=/.test(program))
    throw new BadUsage(`no shell reads the command of --judge; put it in a script, or write --judge "sh -c '…'"`)
  // The judge starts in the project's root, where a path on the command line counts from the current directory.
  return [path.basename(program) === program ? program : path.resolve(program), ...args]
}
