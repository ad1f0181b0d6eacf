import fs from 'node:fs'
import path from 'node:path'
import { bomLength, type Scope } from '@testscript/runtime'

/** The text without what a Windows editor or checkout adds, and shells choke on: a byte-order mark, CR on every line. */
export function cleanText(bytes: Buffer): Buffer {
  const body = bytes.subarray(bomLength(bytes))
  if (!body.includes('\r\n')) return body
  const text = body.toString('latin1')
  // Where only some lines end in CR, it may be the very thing under test, so they stay as they are.
  return /(?<!\r)\n/.test(text) ? body : Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1')
}

/**
 * Writes `bytes` as a stand-in for `file`, and returns its path. It stands in a mirror of the project made of links,
 * so that `$(dirname "$0")/../lib.sh` still leads where it did.
 */
export function writeStandIn(scope: Scope, root: string, file: string, bytes: Buffer): string {
  const top = file.startsWith(`${root}/`) ? root : path.dirname(file)
  let [real, mirror] = [top, path.join(scope.directory, 'project')]
  for (const step of path.relative(top, file).split('/')) {
    fs.mkdirSync(mirror)
    for (const name of fs.readdirSync(real))
      if (name !== step) fs.symlinkSync(path.join(real, name), path.join(mirror, name))
    ;[real, mirror] = [path.join(real, step), path.join(mirror, step)]
  }
  fs.writeFileSync(mirror, bytes, { mode: fs.statSync(file).mode })
  return mirror
}
