import fs from 'node:fs'
import path from 'node:path'
import type { Host } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import type { Directive } from '@testscript/runtime/format'
import { findProgram, platform, whyUnstartable } from '@testscript/runtime/process'
import type { ScriptState } from '@testscript/runtime/script'

/** A shell and its own arguments. */
export interface Shell {
  /** As it was asked for, such as `bash --posix`. */
  label: string
  program: string
  args: string[]
}

/** Splits an entry of the `shell` option into words, unless all of it is the path of a file. */
export function parseShell(label: string, root: string): Shell {
  const words = label.trim().split(/\s+/)
  // The longest run of words that names a file is the program, so a path may hold spaces.
  const count =
    words.findLastIndex(
      (_, index) => index > 0 && statOf(path.resolve(root, words.slice(0, index + 1).join(' ')))?.isFile(),
    ) + 1 || 1
  return { label, program: words.slice(0, count).join(' '), args: words.slice(count) }
}

/** The shell that a file asks for by its `#!` line, or else `/bin/sh`. */
export function ownShell(bytes: Buffer): Shell {
  const label =
    /^\ufeff?#!\s*(\S[^\r\n]*)/.exec(bytes.toString('utf8', 0, 512).split('\n', 1).join(''))?.[1]?.trim() ?? '/bin/sh'
  // Were `env` to do the lookup, a missing shell would look like a test that exits with 127.
  const [program = '', ...args] = label.replace(/^\S*\/env\s+(?:-S\s*)?(?=[^\s=-][^\s=]*(\s|$))/, '').split(/\s+/)
  return { label, program, args }
}

export function locateShell({ program }: Shell, root: string): string | undefined {
  return (
    findProgram(program, process.env.PATH, root) ?? (platform.isPath(program) ? path.resolve(root, program) : undefined)
  )
}

/** The error for a shell from the options that cannot start. It is the same for every test, so it is reported once. */
export function missingShellError(shell: Shell, host: Host): ScriptError | undefined {
  if (host.programs.has(shell.program)) return undefined
  const file = locateShell(shell, host.root)
  const reason = file === undefined ? 'it was not found on PATH' : whyUnstartable(file, process.env.PATH)
  if (reason === undefined) return undefined
  return new ScriptError('setup', `the shell "${shell.label}" cannot start: ${reason}; no test ran under it`, {
    once: true,
  })
}

/** A machine with no `sh` or no `bash` would fail most tests in the same way, so that is reported once too. */
export function requireOwnShell({ program }: Shell, script: ScriptState): void {
  const name = path.basename(program)
  const [isUsual, { root }] = [/^((\/usr)?\/bin\/)?(ba)?sh$/.test(program), script.run.host]
  if (!isUsual || [program, name].some((each) => findProgram(each, script.searchPath, root))) return
  const advice = 'on Windows, add the bin folder of Git for Windows to PATH'
  throw new ScriptError('setup', `.sh tests need ${name}, which was not found on PATH; ${advice}`, { once: true })
}

/** The XFAIL or SKIP header that holds under this shell. `XFAIL(dash)` also covers a `/bin/sh` that is a link to dash. */
export function directiveFor(directives: Directive[], shell: Shell, root: string): Directive | undefined {
  if (directives.every(({ only }) => only === undefined)) return directives[0]
  const file = locateShell(shell, root)
  const base = path.basename(shell.program)
  const target = file && statOf(file) ? path.basename(fs.realpathSync(file)) : base
  const names = [shell.label, shell.program, base, target, [base, ...shell.args].join(' '), ...shell.args.slice(0, 1)]
  return directives.find(
    ({ only }) => only === undefined || only.split(',').some((name) => names.includes(name.trim())),
  )
}
