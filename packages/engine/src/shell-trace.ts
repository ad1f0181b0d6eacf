import fs from 'node:fs'
import path from 'node:path'
import { findProgram, type Launch, programKind, quoteForShell, statOf } from '@testscript/runtime'

// A shell program runs under bash, with a DEBUG trap that notes each command. Unlike `set -x`, that leaves the
// script's own tracing and its file descriptors alone.

export const TRACE_EXTENSION = '.trace'

/** One command that ran. */
export interface Step {
  file: string
  line: number
  inSubshell: boolean
  /** The start of its text, as bash prints it. */
  command: string
}

/** The shell that a script's `#!` line names, if it is one that bash can stand in for. */
export function shellOf(file: string): { program: string; flags: string[] } | undefined {
  if (!statOf(file)?.isFile() || programKind(file) !== 'script') return undefined
  const [first = ''] = fs.readFileSync(file, 'utf8').split('\n', 1)
  const [, program, flags = ''] =
    /^#!\s*(?:\S*\/env\s+(?:-S\s*)?)?((?:\S*\/)?(?:ba|da)?sh)(?:[ \t]+(.*))?$/.exec(first) ?? []
  return program === undefined ? undefined : { program, flags: flags.split(/\s+/).filter(Boolean) }
}

/** Dash's `echo` reads backslashes, and knows no option but `-n`. */
const DASH_ECHO = `echo() { local - IFS=' '; set +x; if [ "\${1-}" = -n ]; then shift; printf %b "$*"; else printf '%b\\n' "$*"; fi; }`

/** How to run a shell script so that it leaves a trace in `directory`. Nothing for any other program, or without bash. */
export function tracedLaunch(script: string, directory: string): Launch | undefined {
  const shell = shellOf(script)
  const own = shell && findProgram(shell.program, process.env.PATH, '/')
  if (!shell || !own) return undefined
  const isBash = shell.program.endsWith('bash')
  const bash = isBash ? own : findProgram('bash', process.env.PATH, '/')
  if (!bash) return undefined

  const folder = fs.mkdtempSync(path.join(directory, 'shell-'))
  const fields = '"$LINENO" "$BASH_SUBSHELL" "${BASH_SOURCE[0]-}" "${PWD-}" "${BASH_COMMAND:0:40}"'
  const trace = `${quoteForShell(folder)}/$$${TRACE_EXTENSION}`
  // The last argument of the last command becomes `$_`, so each command here ends in the one that was there.
  const note = `{ builtin printf '%s\\0%s\\0%s\\0%s\\0%s\\0%.0s' ${fields} "$_" >>${trace} || builtin : "$_"; } 2>/dev/null`
  const lines = [
    'unset BASH_ENV',
    // Made now, before the script can change its umask.
    `: >>${trace}`,
    ...(fs.realpathSync(own).endsWith('dash') ? [DASH_ECHO] : []),
    ...(isBash ? [] : ['set -o posix']),
    'set -o functrace',
    `trap ${quoteForShell(note)} DEBUG`,
  ]
  const prelude = path.join(folder, 'prelude')
  fs.writeFileSync(prelude, `{ ${lines.join('\n')}\n} 2>/dev/null\n`)
  // Bash expands this variable before it uses it.
  return { file: bash, args: [...shell.flags, script], env: { BASH_ENV: prelude.replace(/[$`\\]/g, '\\$&') } }
}

export function* readTrace(trace: string): Generator<Step> {
  const bytes = fs.readFileSync(trace)
  let offset = 0
  const next = (): string => {
    const start = offset
    offset = bytes.indexOf(0, start) + 1 || Infinity
    return bytes.toString('utf8', start, offset - 1)
  }
  // A relative path counts from where the script was when it read that file.
  const places: string[] = []
  const files = new Map<string, string>()
  while (offset < bytes.length) {
    const [line, depth, source, cwd, command] = [next(), next(), next(), next(), next()]
    let file = files.get(source)
    if (file === undefined) {
      const found = [cwd, ...places].map((place) => path.resolve(place, source)).find((each) => statOf(each))
      files.set(source, (file = found ? fs.realpathSync(found) : source))
    }
    if (/^(\.|source) /.test(command) && places[0] !== cwd) places.unshift(cwd)
    yield { file, line: Number(line), inSubshell: depth !== '0', command }
  }
}
