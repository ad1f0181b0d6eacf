import { serve } from '@testscript/lsp'
import { BadUsage } from '../flags.ts'

/** Serves an editor. Editors add `--stdio` by themselves, and the protocol's library reads `--clientProcessId`. */
export function lsp(argv: string[]): undefined {
  const unknown = argv.find((arg) => !/^--(stdio|clientProcessId=\d+)$/.test(arg))
  if (unknown !== undefined) throw new BadUsage(`lsp speaks on standard input and output, and does not take ${unknown}`)
  serve()
  return undefined
}
