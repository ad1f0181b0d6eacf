import fs from 'node:fs'
import { statOf } from '@testscript/runtime/files'
import { packFolder } from '@testscript/txtar'
import { BadUsage } from '../flags.ts'

export function pack(argv: string[]): number {
  const [folder] = argv
  if (folder === undefined || argv.length > 1 || folder.startsWith('-'))
    throw new BadUsage('usage: vitest-testscript pack DIR')
  if (!statOf(folder)?.isDirectory()) throw new BadUsage(`${folder} is not a folder`)
  // With `pack . >bug.txtar`, the output is itself in the folder.
  const output = fs.fstatSync(process.stdout.fd)
  const { archive, notes } = packFolder(folder, output)
  for (const note of notes) console.error(`vitest-testscript: ${note}`)
  // To a file, the stream makes one `write` call and ignores its count, so a full disk would go unnoticed.
  if (output.isFile()) fs.writeFileSync(process.stdout.fd, archive)
  else process.stdout.write(archive)
  return 0
}
