import { type Rewrite, whyNotExpectable } from '@testscript/checks'
import type { CaseRun } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { bomLength } from '@testscript/runtime/format'
import { statusOf } from '@testscript/runtime/process'
import { findHeader, type ShDocument } from './document.ts'
import type { Execution, Unmet } from './expectations.ts'

/** Replaces `count` lines from `line` on. */
interface Edit {
  line: number
  count: number
  lines: string[]
}

/** The file with its unmet streams and `EXPECT_EXIT` put right. Throws if the result is not fit to be expected. */
export function proposeRewrite(run: CaseRun, document: ShDocument, result: Execution, unmet: Unmet[]): Rewrite {
  const { path, bytes } = document.source
  const parts = unmet.map(({ header }) => header)
  const texts = unmet.flatMap(({ updated }) => updated ?? [])
  const { frames, actual, expected } = unmet[0]?.error ?? {}
  const refusal =
    whyNotExpectable(run, Buffer.concat(texts), result.ending, 'use EXPECT_MATCH, which writes [WORK] for it') ??
    (texts.some((text) => text.includes('\r\n') || text.at(-1) === 13)
      ? 'a line of the output ends with a CR, which a header cannot hold'
      : undefined)
  if (refusal)
    throw new ScriptError('broken', `cannot update ${parts.join(', ')}: ${refusal}`, { frames, actual, expected })

  const edits = [
    ...unmet.flatMap(({ header, updated }) => (updated ? streamEdit(document, header, updated.toString()) : [])),
    ...(parts.includes('EXPECT_EXIT') ? [exitEdit(document, statusOf(result.ending))] : []),
  ]
  return { source: { path, bytes: applyEdits(bytes, edits) }, parts, at: frames?.[0] ?? run.at }
}

function streamEdit(document: ShDocument, name: string, output: string): Edit {
  const { line = 1, lastLine = line, delimiter } = findHeader(document, name) ?? {}
  const place = { line, count: lastLine - line + 1 }
  const lines = output === '' ? [] : output.split('\n')
  if (delimiter === undefined && lines.length <= 1) return { ...place, lines: [[`# ${name}:`, ...lines].join(' ')] }
  const taken = new Set(lines.map((text) => text.trimEnd()))
  let end = delimiter ?? 'END'
  for (let count = 2; taken.has(end); count++) end = `END${count}`
  const body = lines.map((text) => (text === '' ? '#' : `# ${text}`))
  if (end === delimiter) return { line: line + 1, count: place.count - 2, lines: body }
  return { ...place, lines: [`# ${name}<<${end}`, ...body, `# ${end}`] }
}

function exitEdit(document: ShDocument, status: number): Edit {
  const lines = [`# EXPECT_EXIT: ${status}`]
  const header = findHeader(document, 'EXPECT_EXIT')
  if (header) return { line: header.line, count: 1, lines }
  // After the first run of headers, which is sure to lie before the first command.
  const last = document.headers.find(({ lastLine }, index) => document.headers[index + 1]?.line !== lastLine + 1)
  return { line: (last?.lastLine ?? 0) + 1, count: 0, lines }
}

function applyEdits(bytes: Buffer, edits: Edit[]): Buffer {
  const start = bomLength(bytes)
  let lines = bytes.toString('latin1', start).split('\n')
  for (const { line, count, lines: added } of edits.toSorted((a, b) => b.line - a.line)) {
    const cr = (lines[line - 1] ?? '').endsWith('\r') || (line === lines.length && lines[0]?.endsWith('\r')) ? '\r' : ''
    const encoded = added.map((text) => Buffer.from(text).toString('latin1') + cr)
    lines = [...lines.slice(0, line - 1), ...encoded, ...lines.slice(line - 1 + count)]
  }
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(lines.join('\n'), 'latin1')])
}
