import { quoteForShell } from '@testscript/runtime/process'

const HIT = '__testscript_hit'

/**
 * Shell code that appends a counter's number to a log. It is POSIX, has no line break, and needs no variable from the
 * environment, so it works in any shell however that was started. It keeps `$?` and `$_` for the next command, trips
 * neither `set -e` nor an ERR trap, and stays out of `set -x`.
 */
export class Probes {
  readonly #log: string

  constructor(log: string) {
    this.#log = quoteForShell(log)
  }

  /** A command to put before another. */
  command(counter: number): string {
    return quietly(`${HIT} ${counter} "$?" "\${_-}"`)
  }

  /** The same, for where a shell may enter the file's code: at its top, and in a function, which can be exported. */
  entry(counter: number): string {
    const define = `${HIT}() { ${this.#append('"$1"')}; unset -v ${HIT}_status ${HIT}_last; return "$2"; }`
    const call = `${HIT} ${counter} "$${HIT}_status" "$${HIT}_last"`
    return quietly(`${HIT}_status=$? ${HIT}_last=\${_-}; ${define}; ${call}`)
  }

  /**
   * A redirection that changes nothing, for a command that reads PIPESTATUS, which any command before it would
   * overwrite. It costs a process. Its status becomes that of a bare assignment, and `$?` within a compound command.
   */
  redirection(counter: number, isCompound: boolean): string {
    const exit = isCompound ? 'exit "$1"' : 'exit 0'
    return ` 2>&2$({ set -- "$?"; ${this.#append(String(counter))}; ${exit}; } 2>/dev/null)`
  }

  /** A script may have a function called `echo`. In zsh, `command` would start a program. */
  #append(word: string): string {
    return `case \${ZSH_VERSION-} in ('') command echo ${word};; (*) builtin echo ${word};; esac >>${this.#log} || :`
  }
}

/** A failure on the left of `&&` is no error to the shell, and stays the status. */
function quietly(code: string): string {
  return ` { ${code}; } 2>/dev/null && { : "\${_-}"; } 2>/dev/null; `
}
