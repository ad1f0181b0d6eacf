/**
 * Whether a sequence of `length` items consists of `parts` in order, with anything between them. Taking the earliest
 * place for each part is always right, so nothing is ever tried twice.
 */
export function fitsParts<Part extends { length: number }>(
  length: number,
  parts: Part[],
  fitsAt: (part: Part, at: number) => boolean,
): boolean {
  const [first, last] = [parts[0] as Part, parts.at(-1) as Part]
  if (parts.length === 1) return first.length === length && fitsAt(first, 0)
  const end = length - last.length
  if (first.length > end || !fitsAt(first, 0) || !fitsAt(last, end)) return false
  let at = first.length
  for (const part of parts.slice(1, -1)) {
    while (at + part.length <= end && !fitsAt(part, at)) at++
    at += part.length
    if (at > end) return false
  }
  return true
}

/** Whether `text` matches `template`, in which `[..]` matches any text. */
export function fitsWildcards(text: string, template: string): boolean {
  return fitsParts(text.length, template.split('[..]'), (part, at) => text.startsWith(part, at))
}
