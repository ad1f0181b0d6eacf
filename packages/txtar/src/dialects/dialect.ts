import type { Builtin } from '../commands/builtin.ts'
import type { DialectRules } from './rules.ts'

/** A dialect of the script language: its rules, and the commands that follow them. */
export interface Dialect extends DialectRules {
  /** The table of commands, with this dialect's own in place. */
  commands: ReadonlyMap<string, Builtin>
}
