import fs from 'node:fs'
import path from 'node:path'
import { headOf } from '@testscript/runtime/process'
import { glob } from 'tinyglobby'

const SHELLS = '(?:ba|da|a|k|mk|z)?sh'
const SHELL_EXTENSION = new RegExp(`\\.${SHELLS}$`)
const SHELL_SHEBANG = new RegExp(`^#![ \\t]*(?:\\S*/env[ \\t]+(?:-\\S+[ \\t]+)*)?(?:\\S*/)?${SHELLS}(?:\\s|$)`)
const SHELL_DIRECTIVE = /^#\s*shellcheck .*\bshell=/m
const FUNCTION_DEFINITION = /^(?:function +)?[\w:.-]+ ?\(\)\s*\{/m
/** The last part of the path in a `.` or `source` command, after any quotes, variables and substitutions. */
const SOURCED_NAME =
  /(?:^|[;&|({]|\b(?:then|do|else)\b)[ \t]*\\?(?:\.|source)[ \t]+(?:[^;&|\n]*\/)?["']?([\w.-]+)["']?(?=[\s;&|)]|$)/gm
/** Most of a project's files, which need not be opened. */
const OTHER_LANGUAGE = /\.(?:[cm]?[jt]sx?|json|map|md|html|css|ya?ml|lua|txtar|png|jpe?g|svg|py|rb|go|rs|[cho])$/
const HEAD_BYTES = 4096

/**
 * The shell files under `root` that `isWanted` accepts. A library may have neither a shell's extension nor a `#!` line.
 * It is then known by a ShellCheck directive, by a function near its top, or by being sourced from another shell file.
 */
export async function findShellFiles(root: string, isWanted: (file: string) => boolean): Promise<string[]> {
  const ignore = ['**/node_modules/**', '**/.git/**']
  const found = await glob('**', { cwd: root, dot: true, followSymbolicLinks: false, ignore })
  const candidates = found.filter((file) => !OTHER_LANGUAGE.test(file)).map((file) => path.resolve(root, file))
  if (!candidates.some(isWanted)) return []

  const shellFiles = new Set<string>()
  const undecided = new Map<string, string[]>()
  for (const file of candidates) {
    const head = headOf(file, HEAD_BYTES)
    if (head === undefined || head.includes('\0')) continue
    if (looksLikeShell(file, head)) shellFiles.add(file)
    else if (!head.startsWith('#!') && !undecided.get(path.basename(file))?.push(file))
      undecided.set(path.basename(file), [file])
  }
  // The set grows as it is walked, so that a library's own libraries are found too.
  for (const file of shellFiles) {
    for (const [, name = ''] of fs.readFileSync(file, 'latin1').matchAll(SOURCED_NAME)) {
      for (const library of undecided.get(name) ?? []) shellFiles.add(library)
    }
  }
  return [...shellFiles].filter(isWanted).sort()
}

function looksLikeShell(file: string, head: string): boolean {
  if (SHELL_EXTENSION.test(file)) return true
  if (head.startsWith('#!')) return SHELL_SHEBANG.test(head)
  return path.extname(file) === '' && (SHELL_DIRECTIVE.test(head) || FUNCTION_DEFINITION.test(head))
}
