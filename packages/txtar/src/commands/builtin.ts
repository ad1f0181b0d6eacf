import { type FailureDetails, ScriptError } from '@testscript/runtime/errors'
import type { Tier } from '@testscript/runtime/format'
import type { ScriptCommand } from '@testscript/runtime/script'
import type { DialectRules } from '../dialects/rules.ts'
import type { TxtarScript } from '../script.ts'

/** An entry of the table of commands. The interpreter, `check` and the reference in the docs all read it. */
export interface Builtin {
  /** The arguments, as a usage line shows them. */
  usage: string
  /** Markdown, for the reference. */
  summary: string
  /** A whole script that passes, for the reference. */
  example: string
  /** The least and the most arguments. */
  arity: [number, number]
  /** It takes `!`, and reads `script.negated` itself. */
  negatable?: boolean
  /** Its first operand is a pattern. */
  takesPattern?: boolean
  /** Its operands are a program and that program's arguments. */
  startsProgram?: boolean
  /** For a command on files: the range of its operands that are paths, and the flags that may stand among them. */
  paths?: { from: number; to?: number; flags?: string[]; changes?: boolean }
  /** It need not wait until the program on the terminal has reacted to the last key, as other commands do. */
  pacesItself?: boolean
  /** The sources that it fills, which editors then offer. */
  sources?: string[]
  tier?: Tier
  /** Throws if the arguments can never work. Only `check` calls it, so `run` must throw for them too. */
  validate?: (args: string[], line: { negated: boolean; dialect: DialectRules }) => unknown
  run: ScriptCommand<TxtarScript>
}

export type Builtins = Record<string, Builtin>

/** Fails the line unless a check came out as the line wants: with `unmet`, or under `!` with `unexpected`. */
export function assertOutcome(
  script: TxtarScript,
  holds: boolean,
  unmet: string,
  unexpected: string,
  sides?: FailureDetails,
): void {
  if (holds === script.negated)
    throw holds ? new ScriptError('unmet', unexpected) : new ScriptError('unmet', unmet, sides)
}

export function usageError(message: string): ScriptError {
  return new ScriptError('broken', message)
}
