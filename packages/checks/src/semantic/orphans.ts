import path from 'node:path'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import type { FileReport } from '@testscript/runtime/format'
import { quote } from '@testscript/runtime/text'
import { nameChecks } from './merge.ts'
import { readRecords, RECORD_SUFFIX, recordFileOf } from './records.ts'

/** What is wrong with a script's records: the file is damaged, or it has records of checks that are gone. */
export function checkRecords(script: string, checks: [line: number, text: string][]): Problem[] {
  const file = recordFileOf(script)
  try {
    const present = new Set(nameChecks(checks).values())
    const orphans = new Set(readRecords(file).flatMap(({ check }) => (present.has(check) ? [] : check)))
    return [...orphans].map((check) => ({
      line: 0,
      warning: true,
      message:
        `${path.basename(file)} has an orphaned record, since the script no longer has ${quote(check)}; ` +
        'a run with -u and a judge removes it',
    }))
  } catch (error) {
    return [{ line: 0, message: messageOf(error) }]
  }
}

/** The record files under `root` whose script is gone. */
export async function findOrphanedRecordFiles(root: string): Promise<FileReport[]> {
  const { glob } = await import('tinyglobby')
  const files = await glob(`**/*${RECORD_SUFFIX}`, {
    cwd: root,
    dot: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**', '**/.git/**'],
  })
  return files.flatMap((relative) => {
    const file = path.resolve(root, relative)
    const script = file.slice(0, -RECORD_SUFFIX.length)
    const message = `these records are orphaned, since there is no ${path.basename(script)}; delete the file, or rename it after its script`
    return statOf(script) ? [] : { file, problems: [{ line: 0, message, warning: true }] }
  })
}
