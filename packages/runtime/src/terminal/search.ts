import type { Screen, Snapshot } from './screen.ts'

/** What `see` looks for. */
export interface Search {
  /** For messages. */
  written: string
  /** Where each match starts and ends, in UTF-16 units. */
  find: (text: string) => Iterable<[number, number]>
  /** The styles that the matched text must have. */
  styles?: string[]
}

/** Where a line breaks depends on the terminal, so a pattern may match either the rows or the lines as they were printed. */
function layoutsOf({ rows }: Snapshot): (() => boolean)[] {
  return rows.some(({ isWrapped }) => isWrapped) ? [() => true, () => false] : [() => false]
}

export function hasText(snapshot: Snapshot, { find }: Search): boolean {
  return layoutsOf(snapshot).some((unwrap) => !find(snapshot.text(unwrap))[Symbol.iterator]().next().done)
}

/** For each match, the styles that all its characters but blanks share. */
export function* stylesOfMatches(screen: Screen, { find }: Search): Generator<string[]> {
  const snapshot = screen.snapshot()
  for (const unwrap of layoutsOf(snapshot)) {
    const lines = snapshot.lines(unwrap)
    let [index, offset] = [0, 0]
    let styles: string[][] | undefined
    for (const [start, end] of find(snapshot.text(unwrap))) {
      let shared: string[] | undefined
      for (let at = start, line; at < end && (line = lines[index]);) {
        if (at > offset + line.text.length) {
          ;[index, offset, styles] = [index + 1, offset + line.text.length + 1, undefined]
          continue
        }
        const own = (styles ??= screen.stylesFrom(line.firstRow, line.text.length))[at - offset] ?? []
        if (line.text[at - offset]?.trim()) shared = shared?.filter((name) => own.includes(name)) ?? own
        at++
      }
      yield shared ?? []
    }
  }
}

export function isOnScreen(screen: Screen, search: Search): boolean {
  const { styles } = search
  if (!styles) return hasText(screen.snapshot(), search)
  for (const shared of stylesOfMatches(screen, search)) if (styles.every((name) => shared.includes(name))) return true
  return false
}
