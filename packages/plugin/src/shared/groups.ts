import type { CaseInfo } from '@testscript/runtime/format'

/** A case with its index in the script, or a run of cases in the same group, which Vitest calls a suite. */
export type Member = { info: CaseInfo; index: number } | { name: string; line: number; members: Member[] }

/** Nests a script's cases by their groups, in order. */
export function groupCases(cases: CaseInfo[]): Member[] {
  const top: Member[] = []
  for (const [index, info] of cases.entries()) {
    let members = top
    for (const name of info.suite ?? []) {
      const last = members.at(-1)
      const group = last && 'name' in last && last.name === name ? last : { name, line: info.line, members: [] }
      if (group !== last) members.push(group)
      members = group.members
    }
    members.push({ info, index })
  }
  return top
}
