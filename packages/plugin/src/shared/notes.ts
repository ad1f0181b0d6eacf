import type { CaseMeta } from './provided.ts'

export interface Note {
  text: string
  isWarning: boolean
}

/** What a case did that the default reporter would keep quiet about: updates, warnings and a kept directory. */
export function notesOn(
  file: string,
  { updated = [], warnings = [], notes = [], keptAt }: Pick<CaseMeta, 'updated' | 'warnings' | 'notes' | 'keptAt'>,
): Note[] {
  return [
    ...(updated.length > 0 ? [{ text: `Updated ${file}: ${updated.join(', ')}`, isWarning: false }] : []),
    ...warnings.map((warning) => ({ text: `Warning: ${file}: ${warning}`, isWarning: true })),
    ...notes.map((note) => ({ text: `Warning: ${note}`, isWarning: true })),
    ...(keptAt ? [{ text: `Kept the work directory of ${file}: ${keptAt}`, isWarning: false }] : []),
  ]
}
