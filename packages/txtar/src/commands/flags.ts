import { didYouMean, quote } from '@testscript/runtime/text'
import { parseDuration } from '@testscript/runtime/time'
import { usageError } from './builtin.ts'

/** The values of each flag that was given, by its name without the dash. */
export type Flags = Map<string, string[]>

export interface Words {
  flags: Flags
  operands: string[]
}

/**
 * Splits a command's words into its leading flags and its operands. The usage line says which flags there are:
 * `[-name]` takes no value, `[-name=X]` takes one, and `[-name=X]…` may be repeated.
 */
export function readFlags(command: string, usage: string, args: string[], [least, most]: [number, number]): Words {
  const known = new Map(
    Array.from(usage.matchAll(/\[-([a-z-]+)(=[^\]]*)?\](…)?/g), ([, name = '', value, many]) => [
      name,
      { value, many },
    ]),
  )
  const misuse = (problem: string): Error => usageError(`${problem}\nusage: ${command} ${usage}`)
  const flags: Flags = new Map()
  const operands = [...args]
  while (operands[0]?.startsWith('-')) {
    const [, name = '', value] = /^-([^=]*)(?:=(.*))?$/s.exec(operands[0]) ?? []
    const flag = known.get(name)
    // A word that the operands need is one of them, even if it starts with a dash.
    if (!flag && operands.length <= least) break
    operands.shift()
    const names = [...known.keys()].map((each) => `-${each}`)
    if (!flag) throw misuse(`unknown flag -${name}${didYouMean(`-${name}`, names)}`)
    if (flag.value ? !value : value !== undefined)
      throw misuse(flag.value ? `-${name} needs a value, as in -${name}${flag.value}` : `-${name} takes no value`)
    if (flags.has(name) && !flag.many) throw misuse(`-${name} is given twice`)
    flags.set(name, [...(flags.get(name) ?? []), value ?? ''])
  }
  const late = operands.find((word) => known.has(/^-([a-z-]+)(?:=|$)/.exec(word)?.[1] ?? ''))
  if (late !== undefined)
    throw misuse(`${late} must come before the operands; as a pattern, it would be [-]${late.slice(1)}`)
  if (operands.length < least) throw usageError(`usage: ${command} ${usage}`)
  if (operands.length > most)
    throw misuse(`${quote(operands[most] ?? '')} is a word too many; quote one that has spaces`)
  return { flags, operands }
}

export function readNumber(flags: Flags, name: string): number | undefined {
  const [text] = flags.get(name) ?? []
  if (text === undefined) return undefined
  if (!/^\d+$/.test(text)) throw usageError(`-${name} needs a whole number, not ${quote(text)}`)
  return Number(text)
}

/** How many there must be: none under `!`, and without `-count` any number but none. */
export function readCount(flags: Flags, negated: boolean): number | undefined {
  if (negated && flags.has('count')) throw usageError('-count cannot be negated')
  return negated ? 0 : readNumber(flags, 'count')
}

export function readDelay(flags: Flags): number | undefined {
  const [text] = flags.get('delay') ?? []
  if (text === undefined) return undefined
  const delay = parseDuration(text)
  if (delay === undefined) throw usageError(`-delay needs a time such as 500ms or 2s, not ${quote(text)}`)
  return delay
}
