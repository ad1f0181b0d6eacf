import type { CaseRun } from '@testscript/runtime/case'
import { type Location, ScriptError } from '@testscript/runtime/errors'
import { readRegularFile, statOf } from '@testscript/runtime/files'
import { type DrivenScript, linesOf } from '@testscript/runtime/format'
import { EarlyEnd } from '@testscript/runtime/script'
import { DIALECTS } from './dialects/index.ts'
import { type Document, parseDocument } from './document.ts'
import { InterpretedScript } from './interpreter.ts'
import type { TxtarSettings } from './options.ts'

/** Starts a script that has no lines of its own, for a test file to drive. */
export async function startDrivenScript(run: CaseRun, options: TxtarSettings): Promise<DrivenScript> {
  const parse = (text: string): Document =>
    parseDocument({ path: file, bytes: Buffer.from(text) }, DIALECTS[options.dialect], run.host.root)
  const { file } = run.at
  const script = new InterpretedScript(run, options, parse(''))
  // Nothing shows beforehand what the test will do.
  script.outputOrder = 'arrival'
  script.prepareStubs()
  script.applyEnvOption()
  await script.runHooks()
  return { script, runText: async (text) => runDocument(script, parse(withoutIndent(text))) }
}

async function runDocument(script: InterpretedScript, document: Document): Promise<void> {
  const { run } = script
  const { headers, problems, sections, lines } = document
  const caller = run.at
  const problem = problems.find(({ line }) => line > 0 || sections.length === 0)
  if (problem) script.usage(problem.message)
  if (headers.timeout !== undefined || headers.xfail.length > 0)
    script.usage("script.run takes no TIMEOUT or XFAIL header; use the test's own timeout, or test.fails")
  if (document.callsModel)
    script.usage('a check that a model judges must be in a script file, which keeps its verdicts')
  script.sections.unpack(sections, { mustBeUnique: script.options.requireUniqueNames })
  try {
    await script.runNested(document)
  } catch (error) {
    // `stop` ends only this text, while `skip` ends the test.
    if (error instanceof EarlyEnd && run.skipReason === undefined) return
    // The interpreter counts the lines of the text, and puts that place just before the caller's.
    const inText = error instanceof ScriptError && error.frames.at(-1) === caller && error.frames.at(-2)
    if (inText) error.frames.splice(-2, 2, placeOf(lines, inText.line, caller))
    throw error
  }
}

/** A template literal is indented with the code around it. */
function withoutIndent(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? []
  const least = indents.reduce((width, indent) => Math.min(width, indent.length), Infinity)
  return least > 0 && least < Infinity ? text.replace(new RegExp(`^[ \\t]{1,${least}}`, 'gm'), '') : text
}

/** Where a line of the text stands in the caller's file, if the text is written out in the call. */
function placeOf(lines: string[], number: number, caller: Location): Location {
  const text = lines[number - 1]?.trim() ?? ''
  const line = caller.line + number - 1
  const written = statOf(caller.file) ? linesOf(readRegularFile(caller.file))[line - 1] : undefined
  return written?.includes(text) ? { file: caller.file, line, column: written.indexOf(text) + 1 } : caller
}
