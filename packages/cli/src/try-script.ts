import fs from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { shippedFile } from '@testscript/runtime/files'
import type { Scope } from '@testscript/runtime/process'

/** Runs the text of a script as the command would, in the current project. Gives the report if it failed. */
export async function tryScript(scope: Scope, content: string, flags: string[]): Promise<string | undefined> {
  const file = path.join(scope.directory, 'trial.txtar')
  fs.writeFileSync(file, content)
  const args = [shippedFile('dist/cli.js'), file, ...flags]
  const job = scope.start({ file: process.execPath, args, cwd: process.cwd(), env: process.env })
  return (await job.done).code === 0 ? undefined : Buffer.concat([job.stdout.bytes(), job.stderr.bytes()]).toString()
}

/** The failure alone out of a trial's report, with the name under which the script was saved. */
export function failureIn(report: string, file: string): string {
  return stripVTControlCharacters(report)
    .replace(/^[^]*?^ FAIL .*trial\.txtar.*\n/m, '')
    .replace(/(?<=❯ ).*trial\.txtar/g, () => file)
    .replace(/^⎯+\[\d+\/\d+\]⎯+\s*/gm, '')
}
