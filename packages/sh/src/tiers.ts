import path from 'node:path'
import { findShapeProblem, readShapeSpec, type ShapeSpec, splitWords, Verdicts } from '@testscript/checks'
import { messageOf, ScriptError, toScriptError } from '@testscript/runtime/errors'
import { readRegularFile, statOf } from '@testscript/runtime/files'
import type { ScriptState } from '@testscript/runtime/script'
import { quote } from '@testscript/runtime/text'
import type { ShHeader } from './headers.ts'

function readSpec(value: string): ShapeSpec {
  const spec = readShapeSpec(splitWords(value))
  if (spec.source === 'stdout' || spec.source === 'stderr') return spec
  throw new ScriptError('broken', `the source is stdout or stderr, not ${quote(spec.source)}`)
}

export function whyNoShape(value: string): string | undefined {
  try {
    readSpec(value)
    return undefined
  } catch (error) {
    return `EXPECT_FORMAT: ${messageOf(error)}`
  }
}

/** The claim of `EXPECT_MEANING`, and the file that `-reference` names before it. The claim needs no quotes. */
export function readMeaning(value: string): { claim: string; reference: string | undefined } {
  const [flag = '', ...names] = /^\s*-reference=(?:'([^']*)'|"([^"]*)"|(\S*))/.exec(value) ?? []
  return { claim: value.slice(flag.length).trim(), reference: flag ? names.join('') : undefined }
}

/** A file that a header names lies beside the test, or else in the project's root. */
function locate(script: ScriptState, name: string): string {
  const beside = path.resolve(path.dirname(script.file), name)
  const fromRoot = path.resolve(script.run.host.root, name)
  return !statOf(beside) && statOf(fromRoot) ? fromRoot : beside
}

function readReference(script: ScriptState, name: string): { name: string; bytes: Buffer } {
  try {
    return { name, bytes: readRegularFile(locate(script, name)) }
  } catch (error) {
    throw new ScriptError('broken', `cannot read the reference ${name}: ${messageOf(error)}`)
  }
}

export function listChecks(headers: ShHeader[]): [line: number, text: string][] {
  const semantic = headers.filter(({ name }) => name === 'EXPECT_MEANING')
  return semantic.map(({ line, name, value }) => [line, `${name}: ${value.trim()}`])
}

async function checkShape(script: ScriptState, value: string): Promise<void> {
  const spec = readSpec(value)
  const resolve = (schema: string): string => locate(script, schema)
  const { scope } = script.run
  const problem = await findShapeProblem({ spec, bytes: script.readBytes(spec.source), resolve, scope })
  if (problem !== undefined) script.fail(problem)
}

/** Evaluates `EXPECT_FORMAT` and each `EXPECT_MEANING` once the test has run. Gives their failures, each at its header. */
export async function checkTiers(script: ScriptState, headers: ShHeader[], shell?: string): Promise<ScriptError[]> {
  const verdicts = new Verdicts(script.run, () => listChecks(headers), shell)
  const errors: ScriptError[] = []
  for (const { name, value, line } of headers) {
    try {
      if (name === 'EXPECT_FORMAT') await checkShape(script, value)
      else if (name === 'EXPECT_MEANING') {
        const { claim, reference: file } = readMeaning(value)
        const reference = file === undefined ? undefined : readReference(script, file)
        await verdicts.check({ line, claim, reference, source: 'stdout', bytes: script.buffers.stdout, wanted: true })
      }
    } catch (thrown) {
      script.signal.throwIfAborted()
      errors.push(Object.assign(toScriptError(thrown), { frames: [{ file: script.file, line }] }))
    }
  }
  return errors
}
