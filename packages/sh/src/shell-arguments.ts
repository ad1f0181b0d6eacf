import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { CaseRun } from '@testscript/runtime/case'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { bomLength, crlfToLf, isCrlf, type Source } from '@testscript/runtime/format'

/** Every system takes an argument of this length. */
const LONGEST_INLINE = 24 * 1024
/** A test can ask for its own path, and so can a file that it sources. */
const MAY_ASK_PATH = /\$\{?0|BASH_(SOURCE|ARGV0)|(^|[\s;&|({])(\.|source)\s/

/**
 * The arguments that have a shell run a test. That is its path, unless the text to run is not that on disk: shells choke on
 * a byte-order mark and on CRLF, and an update is tried before it is saved. A test that asks is told its real folder.
 */
export function shellArguments(run: CaseRun, { path: file, bytes }: Source, isUnsaved: boolean): string[] {
  const body = bytes.subarray(bomLength(bytes))
  const text = isCrlf(body) ? crlfToLf(body) : body
  if (!isUnsaved && text.length === bytes.length) return [file]
  if (!MAY_ASK_PATH.test(text.toString('latin1').replace(/^#.*/gm, ''))) {
    const copy = path.join(run.scope.mkdir('test'), path.basename(file))
    run.masks.set(copy, file)
    fs.writeFileSync(copy, text)
    return [copy]
  }
  // Bash sets BASH_SOURCE only for text that it reads from a file.
  const fitsInline = text.length <= LONGEST_INLINE && isUtf8(text) && !text.includes(0) && !text.includes('BASH_SOURCE')
  return fitsInline ? ['-c', text.toString(), file] : [writeBeside(run, file, text)]
}

function writeBeside(run: CaseRun, file: string, text: Buffer): string {
  // No glob for tests matches this name.
  const copy = path.join(path.dirname(file), `.${path.basename(file)}.${randomUUID().slice(0, 8)}`)
  run.scope.removeOnClose(copy)
  run.masks.set(path.basename(copy), path.basename(file))
  try {
    fs.writeFileSync(copy, text, { flag: 'wx', mode: fs.statSync(file).mode })
  } catch (error) {
    const message = `cannot write a copy of the test beside it (${messageOf(error)}); save it with LF and no byte-order mark`
    throw new ScriptError('broken', message)
  }
  return copy
}
