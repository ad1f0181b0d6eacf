// The `POSIX_REF` header: which clause of the standard a test pins.

const SHAPES = [
  /^2\.10\.2 Rule \d+ - \S/,
  /^2\.10 Shell Grammar - \S/,
  /^(?!2\.10\.2 Rule\b|2\.10 Shell Grammar\b)2(\.\d+){1,3} [^\s\d.]/,
  /^4 Utilities - \S/,
  /^8 Environment Variables - \S/,
]

export function isWellShaped(reference: string): boolean {
  return SHAPES.some((shape) => shape.test(reference))
}

function split(reference: string): { numbers: string[]; title: string } {
  const [, clause = '', title = ''] = /^((?:\d+\.?)*)(.*)/s.exec(reference.trim().slice(0, 1000)) ?? []
  return { numbers: clause.split('.').filter(Boolean), title: title.trim() }
}

/**
 * Whether a reference lies at or beneath a clause, by whole numbers: `2.10` takes in `2.10.2 Rule 5`, and `2.1` does
 * not. Words after the number narrow it, as in `2.10.2 Rule 1`, which leaves out Rule 10.
 */
export function pinsClause(reference: string | undefined, clause: string): boolean {
  if (reference === undefined) return false
  const [own, wanted] = [split(reference), split(clause)]
  if (!wanted.numbers.every((number, index) => own.numbers[index] === number)) return false
  if (wanted.title === '') return wanted.numbers.length > 0
  const sameClause = wanted.numbers.length === own.numbers.length
  return sameClause && own.title.startsWith(wanted.title) && !/\w/.test(own.title.charAt(wanted.title.length))
}

/** The row that a listing puts a reference in. A rule's discriminator is left out; the three forms of Rule 9 stay apart. */
export function clauseOf(reference: string): string {
  const text = reference.trim().replace(/\s+/g, ' ')
  return text.startsWith('2.10.2 Rule ') ? text.replace(/ \([^()]*\)$/, '') : text
}

export function compareClauses(a: string, b: string): number {
  const [left, right] = [split(a), split(b)]
  const collator = new Intl.Collator('en', { numeric: true })
  return collator.compare(left.numbers.join('.'), right.numbers.join('.')) || collator.compare(left.title, right.title)
}
