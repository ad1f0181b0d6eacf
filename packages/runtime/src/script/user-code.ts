import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import type { CaseRun } from '../case/run-case.ts'
import { type Location, messageOf, ScriptError } from '../errors.ts'
import { withSlashes } from '../files.ts'
import { shippedFile } from '../shipped.ts'
import { callGuarded } from '../time/spin-guard.ts'

/** Thrown through a command to end the script early without failing it. */
export class EarlyEnd extends Error {}

/** Calls a hook, condition or custom command. Whatever it throws becomes a failure that points into its source. */
export async function callUserCode<T>(
  { scope, at }: Pick<CaseRun, 'scope' | 'at'>,
  what: string,
  call: () => T,
): Promise<Awaited<T>> {
  try {
    return await callGuarded(call, scope.deadline, scope.signal, `${at.file}:${at.line}: ${what}`)
  } catch (error) {
    if (error instanceof EarlyEnd || (scope.signal.aborted && error === scope.signal.reason)) throw error
    if (error instanceof ScriptError) {
      if (error.frames.length === 0 && error.kind !== 'setup') error.frames = userFrames(error)
      throw error
    }
    const { actual, expected, showDiff } = Object(error) as { actual?: unknown; expected?: unknown; showDiff?: boolean }
    const sides = showDiff !== false && expected !== undefined ? { actual: show(actual), expected: show(expected) } : {}
    const message = `${what}: ${isProgrammingError(error) ? String(error) : messageOf(error)}`
    throw new ScriptError(isProgrammingError(error) ? 'broken' : 'unmet', message, {
      frames: userFrames(error),
      ...sides,
    })
  }
}

/** A bug in the code itself, which `!` must not take for the expected failure. The `TypeError` of `fetch` has a cause. */
function isProgrammingError(error: unknown): boolean {
  return error instanceof ReferenceError || (error instanceof TypeError && error.cause === undefined)
}

function show(value: unknown): string {
  return typeof value === 'string' ? value : `${inspect(value, { depth: 20, compact: false, sorted: true })}\n`
}

/** The frames of a stack that lie in the user's own files. */
export function userFrames(error: unknown): Location[] {
  const stack = error instanceof Error ? (error.stack ?? '') : ''
  return [...stack.matchAll(/^ +at (?:async )?(?:.*? \()?((?:(?:file:\/\/)?\/|[A-Za-z]:[\\/]).*):(\d+):(\d+)\)?$/gm)]
    .map(([, file = '', line, column]) => ({
      file: withSlashes(file.startsWith('file:') ? fileURLToPath(file) : file),
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => !file.includes('/node_modules/') && !file.startsWith(withSlashes(shippedFile('dist/'))))
}
