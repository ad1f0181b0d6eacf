import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { EarlyEnd, makeDirectories, messageOf, ScriptError, toScriptError, writeRegularFile } from '@testscript/runtime'
import type { Section } from './archive.ts'
import { findCondition } from './conditions.ts'
import { resolveCall, type Vocabulary, warningsOf } from './dispatch.ts'
import { type Document, hasCommand } from './document.ts'
import { readCall, readCondition, splitConditions, type Token } from './line.ts'
import type { TxtarOptions } from './options.ts'
import { guardPaths } from './path-guard.ts'
import type { TxtarScript } from './script.ts'
import { headerWarnings } from './shell-habits.ts'

/** Built-ins need no event loop, so a long script must hand it over now and then, for the sake of the others. */
const LINES_BETWEEN_YIELDS = 100

/** Runs a script from unpacking to its last line. */
export async function interpret(script: TxtarScript, document: Document, options: TxtarOptions): Promise<void> {
  const { run } = script
  if (run.refuse(document.problems)) return
  for (const { message, line } of headerWarnings(document.lines)) run.warn(message, line)
  for (const section of document.sections) unpack(script, section, options)
  script.applyEnvOption()
  try {
    await script.runHooks()
    if (run.host.verbose) script.logVariables(run.preamble)
    await runLines(script, document.lines, options)
  } catch (error) {
    if (!(error instanceof EarlyEnd)) throw error
  }
}

function unpack(script: TxtarScript, section: Section, { requireUniqueNames }: TxtarOptions): void {
  try {
    const file = path.resolve(script.workDir, script.expand(section.name))
    if (!file.startsWith(`${script.workDir}/`)) throw new Error('it lies outside the work directory')
    if (requireUniqueNames && script.updates.sections.has(file)) throw new Error('an earlier section has that name')
    if (path.dirname(file) !== script.workDir) makeDirectories(path.dirname(file))
    writeRegularFile(file, section.data)
    script.updates.sections.set(file, section)
  } catch (error) {
    throw new ScriptError('broken', `cannot unpack section ${section.name}: ${messageOf(error)}`)
  }
}

async function runLines(script: TxtarScript, lines: string[], options: TxtarOptions): Promise<void> {
  const { run, dialect, file } = script
  const vocabulary = { ...run.host, dialect, requireExplicitExec: options.requireExplicitExec }
  for (const [index, text] of lines.entries()) {
    if (index % LINES_BETWEEN_YIELDS === LINES_BETWEEN_YIELDS - 1) await setImmediate()
    run.scope.deadline.check()
    script.signal.throwIfAborted()
    if (text.startsWith('#')) {
      run.log.startPhase(text.trimEnd())
      script.outputIsInPhase = false
    }
    if (!hasCommand(text)) continue
    run.at = { file, line: index + 1, column: text.search(/[^ \t]/) + 1 }
    run.log.line(`> ${text.trim()}`)
    let tokens: Token[] = []
    try {
      tokens = dialect.tokenize(text)
      await runLine(script, tokens, vocabulary)
    } catch (thrown) {
      if (thrown instanceof EarlyEnd || script.signal.aborted) throw thrown
      const error = toScriptError(thrown)
      const hint = error.kind !== 'setup' && dialect.hint?.(tokens)
      if (hint) error.message += `\nhint: ${hint}`
      if (!options.continueOnError) throw error
      run.fail(error)
    }
  }
  run.reachedEnd = true
}

async function runLine(script: TxtarScript, tokens: Token[], vocabulary: Vocabulary): Promise<void> {
  const { run, dialect } = script
  const { conditions, rest } = splitConditions(dialect.expandWords(tokens, script))
  // A last condition with no command after it is an error whether it holds or not.
  for (const word of rest.length > 0 ? conditions : conditions.slice(0, -1)) {
    const { name, wanted } = readCondition(word)
    if ((await findCondition(name, dialect, vocabulary.extensions)(script)) !== wanted) return
  }
  const call = readCall(rest)
  run.at = { ...run.at, column: rest[0]?.token.column }
  for (const warning of warningsOf(call, vocabulary)) run.warn(warning)
  const command = resolveCall(call, vocabulary)
  if (!command.builtin?.pacesItself) await script.terminals.rest()
  await guardPaths(script, call, command.builtin)
  script.beginCommand(call.negated)
  await command.run(script)
}
