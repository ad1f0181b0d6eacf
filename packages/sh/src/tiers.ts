import path from 'node:path'
import { findFormatFlaw, type FormatSpec, readFormatSpec, Verdicts } from '@testscript/checks'
import { messageOf, quote, ScriptError, type ScriptState, statOf, toScriptError } from '@testscript/runtime'
import type { ShHeader } from './headers.ts'

/** The words of `EXPECT_FORMAT`. Quotes keep a path with spaces together. */
function readSpec(value: string): FormatSpec {
  const quoted = /'([^']*)'|"([^"]*)"/g
  if (/['"]/.test(value.replace(quoted, ''))) throw new ScriptError('broken', 'a quote is never closed')
  const words = value.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? []
  const spec = readFormatSpec(words.map((word) => word.replace(quoted, '$1$2')))
  if (spec.source === 'stdout' || spec.source === 'stderr') return spec
  throw new ScriptError('broken', `the source is stdout or stderr, not ${quote(spec.source)}`)
}

export function whyNoFormat(value: string): string | undefined {
  try {
    readSpec(value)
    return undefined
  } catch (error) {
    return `EXPECT_FORMAT: ${messageOf(error)}`
  }
}

async function checkFormat(script: ScriptState, value: string): Promise<void> {
  const spec = readSpec(value)
  const resolve = (schema: string): string => {
    const beside = path.resolve(path.dirname(script.file), schema)
    const fromRoot = path.resolve(script.run.host.root, schema)
    return !statOf(beside) && statOf(fromRoot) ? fromRoot : beside
  }
  const { scope } = script.run
  const flaw = await findFormatFlaw({ spec, bytes: script.readBytes(spec.source), resolve, scope })
  if (flaw !== undefined) script.fail(flaw)
}

/** Evaluates `EXPECT_FORMAT` and each `EXPECT_MEANING` once the test has run. Gives their failures, each at its header. */
export async function checkTiers(script: ScriptState, headers: ShHeader[], shell?: string): Promise<ScriptError[]> {
  const claims = headers.filter(({ name }) => name === 'EXPECT_MEANING')
  const listChecks = (): [number, string][] => claims.map(({ line, name, value }) => [line, `${name}: ${value.trim()}`])
  const verdicts = new Verdicts(script.run, listChecks, shell)
  const errors: ScriptError[] = []
  for (const { name, value, line } of headers) {
    try {
      if (name === 'EXPECT_FORMAT') await checkFormat(script, value)
      else if (name === 'EXPECT_MEANING')
        await verdicts.check({
          line,
          claim: value.trim(),
          source: 'stdout',
          bytes: script.buffers.stdout,
          wanted: true,
        })
    } catch (thrown) {
      script.signal.throwIfAborted()
      errors.push(Object.assign(toScriptError(thrown), { frames: [{ file: script.file, line }] }))
    }
  }
  return errors
}
