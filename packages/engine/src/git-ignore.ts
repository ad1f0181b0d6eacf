import { askTool } from '@testscript/runtime/process'

/** What Git ignores under `root`, folders with a trailing slash. Nothing outside a repository. */
export function gitIgnored(root: string): string[] {
  const listing = askTool('git', ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'], root)
  return listing?.split('\0').filter(Boolean) ?? []
}

/** A project may itself lie in a folder that an outer repository ignores. */
export function rootIsIgnored(ignored: string[]): boolean {
  return ignored.includes('./')
}

export function isGitIgnored(root: string, file: string): boolean {
  return Boolean(askTool('git', ['check-ignore', '--', file], root)) && !rootIsIgnored(gitIgnored(root))
}
