import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import path from 'node:path'
import { isObject, type Verdict } from '@testscript/ai'
import { codeOf, messageOf, ScriptError } from '@testscript/runtime/errors'
import { readRegularFile, replaceFile } from '@testscript/runtime/files'

const RECORD_VERSION = 1

/** One verdict, as it is kept. Fields that we do not know are carried along. */
export interface VerdictRecord extends Verdict {
  /** The line that asked for it: see `nameChecks`. */
  check: string
  /** The shell that the test ran under, if one was asked for. */
  shell?: string
  claim: string
  /** Of the text that was judged, with its reference if it had one. */
  sha256: string
  /** The program that gave the verdict. */
  judge: string
  /** The model behind that program, where it is known. */
  model?: string
}

/** A file of records. Here too, fields that we do not know are carried along. */
interface RecordFile {
  verdicts: VerdictRecord[]
}

export const RECORD_SUFFIX = '.verdicts.json'

const FIELDS = {
  check: 'string',
  claim: 'string',
  sha256: 'string',
  verdict: 'boolean',
  reason: 'string',
  judge: 'string',
}

export function recordFileOf(script: string): string {
  return script + RECORD_SUFFIX
}

export function parseRecords(bytes: Buffer): RecordFile {
  if (!isUtf8(bytes)) throw damaged('it is not UTF-8')
  const text = new TextDecoder().decode(bytes)
  if (/^<{7} /m.test(text)) throw damaged('it has merge conflict markers')
  let file: unknown
  try {
    file = JSON.parse(text)
  } catch (error) {
    throw damaged(`it is not JSON (${messageOf(error)})`)
  }
  const { version, verdicts } = isObject(file) ? file : ({} as Record<string, unknown>)
  if (typeof version === 'number' && version > RECORD_VERSION) {
    throw new Error(
      `it has format version ${version}, and this release reads ${RECORD_VERSION}; upgrade vitest-testscript`,
    )
  }
  if (version !== RECORD_VERSION) throw damaged(`its "version" is not ${RECORD_VERSION}`)
  if (!Array.isArray(verdicts)) throw damaged('its "verdicts" is not a list')
  for (const [index, record] of verdicts.entries()) {
    if (!isObject(record)) throw damaged(`record ${index + 1} is not an object`)
    const fields = Object.entries({ ...FIELDS, ...('shell' in record && { shell: 'string' }) })
    const [name, type] = fields.find(([field, wanted]) => typeof record[field] !== wanted) ?? []
    if (name) throw damaged(`the "${name}" of record ${index + 1} is not a ${type}`)
  }
  return file as RecordFile
}

function damaged(why: string): Error {
  return new Error(`${why}; repair it, or delete it and record again`)
}

/** The same text for the same records, whatever order they were judged in and whatever the locale. */
export function printRecords({ verdicts: records, ...others }: RecordFile): string {
  const keyOf = ({ check, shell = '', claim, sha256 }: VerdictRecord): string =>
    [check, shell, claim, sha256].join('\0')
  const verdicts = records
    .toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)))
    .map(({ check, shell, claim, sha256, verdict, reason, judge, model, ...rest }) => {
      return { check, shell, claim, sha256, verdict, reason, judge, model, ...rest }
    })
  return `${JSON.stringify({ version: RECORD_VERSION, ...others, verdicts }, null, 2)}\n`
}

/** None if there is no file. */
export function readRecords(file: string): VerdictRecord[] {
  return readRecordFile(file).verdicts
}

function readRecordFile(file: string): RecordFile {
  try {
    return parseRecords(readRegularFile(file))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { verdicts: [] }
    throw new ScriptError('broken', `cannot read the verdicts in ${path.basename(file)}: ${messageOf(error)}`)
  }
}

/** Applies `change` to the records as they are on disk now. Returns whether that changed the file. */
export async function changeRecords(
  file: string,
  change: (records: VerdictRecord[]) => VerdictRecord[],
): Promise<boolean> {
  const propose = (): RecordFile | undefined => {
    const before = readRecordFile(file)
    const after = { ...before, verdicts: change(before.verdicts) }
    return printRecords(after) === printRecords(before) ? undefined : after
  }
  // Not even a lock is written for no change.
  if (!propose()) return false
  const { default: lockfile } = await import('proper-lockfile')
  // The library would retry any error, so a folder that cannot be written to is found out first.
  fs.accessSync(path.dirname(file), fs.constants.W_OK)
  // Two projects, or two runs, may have the same script in different processes. The wait outlasts the 10 seconds after
  // which the lock of a process that died is taken over.
  const retries = { retries: 600, factor: 1, minTimeout: 25 }
  const release = await lockfile.lock(file, { realpath: false, retries })
  try {
    const changed = propose()
    if (changed?.verdicts.length === 0) fs.rmSync(file)
    else if (changed) replaceFile(file, printRecords(changed))
    return changed !== undefined
  } finally {
    await release()
  }
}
