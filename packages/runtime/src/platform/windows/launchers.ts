import fs from 'node:fs'
import path from 'node:path'
import { shippedFile } from '../../shipped.ts'
import type { Launch } from '../interface.ts'
import { commandLine, nativeCommand } from './command-line.ts'

/** The format of the file that is written here is described in launcher.c. */
export function writeLauncher(directory: string, name: string, { file, args, env }: Launch): void {
  const launcher = path.join(directory, /\.exe$/i.test(name) ? name : `${name}.exe`)
  const [program, ...words] = nativeCommand(file, args)
  // A binary sees its registered name, as it does through a link.
  const line = commandLine([words.length === 0 ? launcher : program, ...words])
  const strings = [program, line, ...Object.entries(env).flat()]
  fs.writeFileSync(`${launcher}.launch`, `${strings.join('\0')}\0`, 'utf16le')
  // A hard link could not be removed while another link to the same file is running.
  fs.copyFileSync(shippedFile('packages/runtime/launchers/launcher.exe'), launcher)
}
