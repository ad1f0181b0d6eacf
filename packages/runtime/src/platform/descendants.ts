import type { ProcessSummary } from './interface.ts'

/** The ids of `roots`, of their children and the members of their sessions, and so on down. */
export function descendantsOf(processes: ProcessSummary[], roots: number[]): Set<number> {
  const below = new Map<number, number[]>()
  for (const { pid, parent, session } of processes) {
    for (const above of [parent, session]) if (!below.get(above)?.push(pid)) below.set(above, [pid])
  }
  const found = new Set(roots)
  // A set visits what is added to it on the way.
  for (const pid of found) for (const child of below.get(pid) ?? []) found.add(child)
  return found
}
