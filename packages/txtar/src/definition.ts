import { type FileOptions, flag, type FormatDefinition, oneOf } from '@testscript/runtime/definition'
import type { TxtarSettings } from './options.ts'

/** Options of `.txtar` scripts. The default glob finds every `.txtar` file. */
export interface TxtarOptions extends FileOptions {
  /**
   * `'go'` for the language of Go's testscript, `'rs'` for that of the Rust crate testscript-rs.
   * @default 'go'
   */
  dialect?: 'go' | 'rs'
  /**
   * Milliseconds that a script may take; 0 for no limit. A `TIMEOUT` header overrides it.
   * @default 30000
   */
  timeout?: number
  /**
   * Refuse a registered program's bare name: a script must write `exec name`.
   * @default false
   */
  requireExplicitExec?: boolean
  /**
   * Refuse a script in which two sections have the same name.
   * @default false
   */
  requireUniqueNames?: boolean
  /**
   * Go on after a line fails, and report every failure at the end.
   * @default false
   */
  continueOnError?: boolean
}

export const txtar: FormatDefinition<TxtarOptions, TxtarSettings> = {
  extension: '.txtar',
  isOnByDefault: true,
  startsPrograms: true,
  include: ['**/*.txtar'],
  includeInDirectory: ['*.txtar', '*.txt'],
  schema: { dialect: oneOf('go', 'rs'), requireExplicitExec: flag, requireUniqueNames: flag, continueOnError: flag },
  resolve: (given) => ({
    dialect: given.dialect ?? 'go',
    timeout: given.timeout ?? 30_000,
    requireExplicitExec: given.requireExplicitExec ?? false,
    requireUniqueNames: given.requireUniqueNames ?? false,
    continueOnError: given.continueOnError ?? false,
  }),
  create: async (options) => (await import('./format.ts')).txtar(options),
}
