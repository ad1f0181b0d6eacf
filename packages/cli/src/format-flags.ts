import path from 'node:path'
import type { Options } from '@testscript/plugin'
import type { CaseInfo } from '@testscript/runtime/format'
import { pinsClause } from '@testscript/sh'
import { type Arguments, BadUsage, readChoice } from './flags.ts'

// The flags that belong to one format. Apart from subcommands, nothing else in the command line names a format.

/** The options that `--shell`, `--strict-headers`, `--dialect` and `--craftos` set, for the project at `root`. */
export function formatOptions(flags: Arguments['flags'], root: string): Options {
  const options: Options = {}
  const shell = flags
    .get('shell')
    ?.map((each) => (root !== process.cwd() && /^[^\s/]+\//.test(each) ? path.resolve(each) : each))
  if (shell || flags.has('strict-headers'))
    options.sh = { ...(shell && { shell }), ...(flags.has('strict-headers') && { strictHeaders: true }) }
  if (flags.has('dialect')) options.txtar = { dialect: readChoice(flags, 'dialect', ['go', 'rs'] as const) }
  if (flags.has('craftos')) options.craftos = true
  return options
}

/** Gives a function that tells whether `--ref` selects a script with these cases. */
export function clauseFilter(flags: Arguments['flags']): (cases: () => CaseInfo[]) => boolean {
  const clauses = flags.get('ref') ?? []
  for (const clause of clauses)
    if (!/^\d/.test(clause)) throw new BadUsage(`a clause is a number such as 2.10, not "${clause}"`)
  return (cases) =>
    clauses.length === 0 || cases().some(({ reference }) => clauses.some((clause) => pinsClause(reference, clause)))
}
