import { distance } from 'fastest-levenshtein'

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined
  // Two changes make almost any short word into another, as `tree` into `grep`.
  let bestDistance = word.length <= 5 ? 2 : Math.floor(word.length / 3) + 1
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue
    const [typed, meant] = [word.toLowerCase(), candidate.toLowerCase()]
    // Swapped letters are the commonest typo, and should count for less than two unrelated changes.
    const edits = distance(typed, meant) - (sorted(typed) === sorted(meant) ? 0.5 : 0)
    if (edits < bestDistance && edits < candidate.length) [best, bestDistance] = [candidate, edits]
  }
  return best
}

/** `; did you mean "x"?`, to end a message with, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates)
  return match === undefined ? '' : `; did you mean "${match}"?`
}

function sorted(word: string): string {
  return word.split('').sort().join('')
}
