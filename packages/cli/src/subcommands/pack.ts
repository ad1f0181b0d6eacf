import fs from 'node:fs'
import { statOf } from '@testscript/runtime'
import { packFolder } from '@testscript/txtar'
import { BadUsage } from '../flags.ts'

export function pack(argv: string[]): number {
  const [folder] = argv
  if (folder === undefined || argv.length > 1 || folder.startsWith('-'))
    throw new BadUsage('usage: vitest-testscript pack DIR')
  if (!statOf(folder)?.isDirectory()) throw new BadUsage(`${folder} is not a folder`)
  // With `pack . >bug.txtar`, the output is itself in the folder.
  const { archive, notes } = packFolder(folder, fs.fstatSync(process.stdout.fd))
  for (const note of notes) console.error(`vitest-testscript: ${note}`)
  process.stdout.write(archive)
  return 0
}
