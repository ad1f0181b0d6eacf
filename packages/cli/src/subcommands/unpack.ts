import { statOf } from '@testscript/runtime/files'
import { readSource } from '@testscript/runtime/format'
import { DIALECTS, unpackArchive } from '@testscript/txtar'
import { BadUsage, readArguments, readChoice, refuseFlags } from '../flags.ts'

export function unpack(argv: string[]): number {
  const { flags, rest } = readArguments(argv)
  const [file, folder = '.'] = rest
  if (file === undefined || rest.length > 2 || rest.some((arg) => arg.startsWith('-'))) {
    throw new BadUsage('usage: vitest-testscript unpack FILE [DIR]')
  }
  refuseFlags({ flags, rest }, 'unpack', (name) => name === 'dialect')
  if (!statOf(file)) throw new BadUsage(`${file} does not exist`)
  const dialect = flags.has('dialect') ? readChoice(flags, 'dialect', ['go', 'rs'] as const) : 'go'
  const count = unpackArchive(readSource(file), folder, DIALECTS[dialect])
  console.error(`Unpacked ${count} ${count === 1 ? 'file' : 'files'} into ${folder}`)
  return 0
}
