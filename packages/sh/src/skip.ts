import { showControls } from '@testscript/runtime/text'
import { findHeader, type ShDocument } from './document.ts'
import type { Execution } from './expectations.ts'
import { directiveFor, type Shell } from './shell.ts'

/** The status by which a test skips itself, as in Automake and Meson. */
const SKIP_STATUS = 77

/** The reason of the SKIP header that holds under this shell. */
export function skipByHeader({ headers }: ShDocument, shell: Shell, root: string): string | undefined {
  const skips = headers
    .filter(({ name }) => name === 'SKIP')
    .map(({ value, line, qualifier }) => ({ reason: value.trim() || 'no reason given', line, only: qualifier }))
  return directiveFor(skips, shell, root)?.reason
}

/** The reason for which a test has skipped itself, which is the last thing that it said. */
export function skipByStatus(document: ShDocument, { stdout, stderr, ending }: Execution): string | undefined {
  if (ending.code !== SKIP_STATUS || Number(findHeader(document, 'EXPECT_EXIT')?.value) === SKIP_STATUS)
    return undefined
  const said = [stderr, stdout].map((bytes) => bytes.subarray(-1000).toString().trim().split('\n').at(-1)).find(Boolean)
  return said ? showControls(said.trim()) : `it exited with status ${SKIP_STATUS}`
}
