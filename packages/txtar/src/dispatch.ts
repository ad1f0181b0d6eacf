import { type FailureKind, ScriptError, toScriptError } from '@testscript/runtime/errors'
import { findProgram } from '@testscript/runtime/process'
import { binHint, callUserCode, type Extensions } from '@testscript/runtime/script'
import { didYouMean, quote } from '@testscript/runtime/text'
import type { Builtin } from './commands/builtin.ts'
import type { Dialect } from './dialects/dialect.ts'
import type { Call } from './line.ts'
import type { TxtarScript } from './script.ts'
import { lineWarnings } from './shell-habits.ts'

/** Everything that decides what a command's name means. */
export interface Vocabulary {
  dialect: Dialect
  extensions: Extensions
  root: string
  programs: { has: (name: string) => boolean; keys: () => Iterable<string> }
  requireExplicitExec: boolean
}

export interface ResolvedCall {
  /** It is undefined for a custom command. */
  builtin: Builtin | undefined
  args: string[]
  run: (script: TxtarScript) => Promise<unknown>
}

/** Finds what a line calls: a custom command, a registered program or a built-in. Throws if it cannot be run. */
export function resolveCall(call: Call, vocabulary: Vocabulary): ResolvedCall {
  const { dialect, extensions, programs } = vocabulary
  const { negated } = call
  const name = call.name.text
  const words = call.args.map(({ text }) => text)

  const custom = extensions.commands.get(name)
  if (custom) {
    const run = (script: TxtarScript): Promise<unknown> => callUserCode(script.run, name, () => custom(script, words))
    return {
      builtin: undefined,
      args: words,
      run: negated ? negate(name, run, ['unmet', 'failed', 'unstarted']) : run,
    }
  }

  const isProgram = programs.has(name)
  if (isProgram && vocabulary.requireExplicitExec) {
    throw new ScriptError('broken', `write "exec ${name}": requireExplicitExec is set`)
  }
  const builtin = dialect.commands.get(isProgram ? 'exec' : name)
  if (!builtin) throw new ScriptError('broken', `unknown command ${quote(name)}${suggestion(name, vocabulary)}`)
  const args = isProgram ? [name, ...words] : words
  if (negated && !builtin.negatable && !dialect.negatesAnything) {
    const hint = name === 'wait' ? '; to expect a failure, put the ! on the line that starts the program' : ''
    throw new ScriptError('broken', `${name} cannot be negated${hint}`)
  }
  if (args.length < builtin.arity[0] || args.length > builtin.arity[1]) {
    throw new ScriptError('broken', `usage: ${name} ${builtin.usage}`)
  }
  const run = async (script: TxtarScript): Promise<unknown> => builtin.run(script, args)
  return {
    builtin,
    args,
    run:
      !negated || !dialect.negatesAnything
        ? run
        : builtin.negatable
          ? catching(run, ['failed'])
          : negate(name, run, ['unmet', 'failed']),
  }
}

/** Why a line probably does not do what it seems to. That may also be why it cannot be run. */
export function warningsOf(call: Call, { dialect, extensions, programs }: Vocabulary): string[] {
  const name = call.name.text
  const builtin = extensions.commands.has(name) || programs.has(name) ? undefined : dialect.commands.get(name)
  const pattern = call.negated && builtin?.takesPattern ? call.args[0] : undefined
  return [(pattern && dialect.warnOfNegated?.(pattern.token)) ?? [], lineWarnings(call, builtin)].flat()
}

type RunCommand = ResolvedCall['run']

/** Gives whether `run` failed in one of these ways; other failures pass through. */
function catching(run: RunCommand, kinds: FailureKind[]): (script: TxtarScript) => Promise<boolean> {
  return async (script) => {
    try {
      await run(script)
      return false
    } catch (thrown) {
      const error = toScriptError(thrown)
      if (!kinds.includes(error.kind)) throw thrown
      if (error.kind === 'unstarted') script.run.warnOfUnstarted(error)
      else script.log(`[failed as expected: ${error.message}]`)
      return true
    }
  }
}

/** Applies `!` to a command that knows nothing of it. */
function negate(name: string, run: RunCommand, kinds: FailureKind[]): RunCommand {
  return async (script) => {
    if (!(await catching(run, kinds)(script))) script.fail(`${name} succeeded, but was expected to fail`)
  }
}

function suggestion(name: string, vocabulary: Vocabulary): string {
  const { dialect, extensions, programs } = vocabulary
  const known = [...extensions.commands.keys(), ...programs.keys(), ...dialect.commands.keys()]
  if (name.startsWith('!') && known.includes(name.slice(1))) return `; did you mean "! ${name.slice(1)}"?`
  if (name.startsWith('[')) return '; a condition is one word in brackets, before any "!"'
  if (name === '--') return '; a section marker is "-- name --", alone on its line, with nothing before or after it'
  if (/[^ -~]/.test(name)) return '; it holds a character that is not plain ASCII'
  if (findProgram(name, process.env.PATH, vocabulary.root)) return `; to run the program, write "exec ${name}"`
  return binHint(name, vocabulary) || didYouMean(name, known)
}
