import type { ProcessSummary } from './interface.ts'

/** The ids of `roots`, of their children and the members of their sessions, and so on down. */
export function descendantsOf(processes: ProcessSummary[], roots: number[]): Set<number> {
  const below = new Map<number, number[]>()
  for (const { pid, parent, session } of processes) {
    for (const above of [parent, session]) if (!below.get(above)?.push(pid)) below.set(above, [pid])
  }
  const found = new Set(roots)
  // The loop also visits the items that are added while it runs.
  for (const pid of found) for (const child of below.get(pid) ?? []) found.add(child)
  return found
}
