import { didYouMean } from '@testscript/runtime'
import { usageError } from './builtin.ts'

export interface Flags {
  /** The values of each flag that was given, in order. One that takes none has an empty string. */
  flags: Map<string, string[]>
  operands: string[]
}

/** Splits a command's words into its leading flags and its operands. `known` has `-name`, or `-name=` for one with a value. */
export function readFlags(args: string[], known: string[], usage: string, [least, most]: [number, number]): Flags {
  const flags = new Map<string, string[]>()
  let count = 0
  // A word that the operands need is one of them, even if it starts with a dash.
  for (const word of args) {
    const [flag = ''] = /^-[^=]+=?/.exec(word) ?? []
    if (!known.includes(flag) && (!flag || (least > 0 && args.length - count <= least))) break
    if (!known.includes(flag)) throw usageError(`unknown flag ${flag}${didYouMean(flag, known) || `; usage: ${usage}`}`)
    flags.set(flag, [...(flags.get(flag) ?? []), word.slice(flag.length)])
    count++
  }
  const operands = args.slice(count)
  if (operands.length < least || operands.length > most) throw usageError(`usage: ${usage}`)
  return { flags, operands }
}
