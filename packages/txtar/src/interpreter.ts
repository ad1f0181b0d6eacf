import { setImmediate } from 'node:timers/promises'
import { EarlyEnd, type Location, toScriptError } from '@testscript/runtime'
import { findCondition } from './conditions.ts'
import { resolveCall, type Vocabulary, warningsOf } from './dispatch.ts'
import { type Document, hasCommand } from './document.ts'
import { readCall, readCondition, splitConditions, type Token } from './line.ts'
import { outputOrderFor } from './output-order.ts'
import { guardPaths } from './path-guard.ts'
import type { TxtarScript } from './script.ts'
import { headerWarnings } from './shell-habits.ts'

/** Built-ins need no event loop, so a long script must hand it over now and then, for the sake of the others. */
const LINES_BETWEEN_YIELDS = 100

/** Runs a script from unpacking to its last line. */
export async function interpret(script: TxtarScript, document: Document): Promise<void> {
  const { run, options } = script
  if (run.refuse(document.problems)) return
  for (const { message, line } of headerWarnings(document.lines)) run.warn(message, line)
  script.sections.unpack(document.sections, { mustBeUnique: options.requireUniqueNames })
  script.applyEnvOption()
  try {
    await script.runHooks()
    if (run.host.verbose) script.logVariables(run.preamble)
    await runLines(script, document, false)
    run.reachedEnd = true
  } catch (error) {
    if (!(error instanceof EarlyEnd)) throw error
  }
}

/**
 * Runs the lines of a document. While those of one that `isNested` run, the case stays at the line that called for them,
 * and a failure names both places.
 */
export async function runLines(script: TxtarScript, document: Document, isNested: boolean): Promise<void> {
  const { run, dialect, options } = script
  const { lines } = document
  const vocabulary = { ...run.host, dialect, requireExplicitExec: options.requireExplicitExec }
  const outer = run.at
  for (const [index, text] of lines.entries()) {
    if (index % LINES_BETWEEN_YIELDS === LINES_BETWEEN_YIELDS - 1) await setImmediate()
    run.scope.deadline.check()
    script.signal.throwIfAborted()
    // A call or a request that nothing expected has failed the script.
    if (run.errors.length > 0 && !options.continueOnError) return
    if (text.startsWith('#')) {
      run.log.startPhase(text.trimEnd())
      script.outputIsInPhase = false
    }
    if (!hasCommand(text)) continue
    const at = { file: document.source.path, line: index + 1, column: text.search(/[^ \t]/) + 1 }
    if (!isNested) run.at = at
    script.enterLine(document, at.line)
    // What comes after a nested document may read any source.
    if (script.mayReadOutput) script.outputOrder = isNested ? 'arrival' : outputOrderFor(lines, index, vocabulary)
    run.log.line(`> ${text.trim()}`)
    let tokens: Token[] = []
    try {
      tokens = dialect.tokenize(text)
      await runLine(script, tokens, vocabulary, at)
    } catch (thrown) {
      if (thrown instanceof EarlyEnd || script.signal.aborted) throw thrown
      const error = toScriptError(thrown)
      const hint = error.kind !== 'setup' && (dialect.hint?.(tokens) ?? patternHint(script, tokens))
      if (hint) error.message += `\nhint: ${hint}`
      if (isNested && error.kind !== 'setup')
        error.frames = [...new Set([...error.frames.filter((each) => each !== outer), at, outer])]
      if (!options.continueOnError) throw error
      run.fail(error)
    }
  }
}

/** A variable's value is part of the pattern, which goes unnoticed until it holds a character such as `+`. */
function patternHint(script: TxtarScript, tokens: Token[]): string | undefined {
  const texts = tokens.map(({ pieces }) => pieces.map(({ text, quoted }) => (quoted ? ' ' : text)).join(''))
  const start = texts.findIndex((text) => /^(stdout|stderr|ttyout|grep|capture|waitfor|see|called)$/.test(text))
  const names =
    start < 0
      ? []
      : [
          ...texts
            .slice(start)
            .join(' ')
            .matchAll(/\$(?:(\w+)|\{(\w+)\})/g),
        ].map((match) => match[1] ?? match[2])
  const name = names.find((each) => /[\\+*?()|[\]{}^$]/.test(script.getEnv(each ?? '') ?? ''))
  return (
    name && `$${name} holds characters that mean something in a pattern; to match them as text, write \${${name}@R}`
  )
}

async function runLine(script: TxtarScript, tokens: Token[], vocabulary: Vocabulary, at: Location): Promise<void> {
  const { run, dialect } = script
  const { conditions, rest } = splitConditions(dialect.expandWords(tokens, script))
  // A last condition with no command after it is an error whether it holds or not.
  for (const word of rest.length > 0 ? conditions : conditions.slice(0, -1)) {
    const { name, wanted } = readCondition(word)
    if ((await findCondition(name, dialect, vocabulary.extensions)(script)) !== wanted) return
  }
  const call = readCall(rest)
  at.column = rest[0]?.token.column
  for (const warning of warningsOf(call, vocabulary)) run.warn(warning)
  const command = resolveCall(call, vocabulary)
  if (!command.builtin?.pacesItself) await script.terminals.rest()
  await guardPaths(script, call, command.builtin)
  script.beginCommand(call.negated)
  await command.run(script)
}
