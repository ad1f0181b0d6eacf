import fs from 'node:fs'
import path from 'node:path'
import { shippedFile } from '../../shipped.ts'
import type { Launch } from '../interface.ts'

/** Quotes a word as C programs read it, where backslashes are special only before a double quote. */
function quoteArgument(word: string): string {
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => `${slashes}${slashes}${quote && '\\"'}`)}"`
}

/** The format of the file that is written here is described in launcher.c. */
export function writeLauncher(directory: string, name: string, { file, args, env }: Launch): void {
  const launcher = path.join(directory, /\.exe$/i.test(name) ? name : `${name}.exe`)
  // Windows itself cannot start a batch file or a `#!` script, so those go through Node and execa.
  const [program, ...words] = /\.(exe|com)$/i.test(file)
    ? [file, args.length === 0 ? launcher : file, ...args]
    : [process.execPath, process.execPath, shippedFile('dist/relay.js'), file, ...args]
  const strings = [program, words.map(quoteArgument).join(' '), ...Object.entries(env).flat()]
  fs.writeFileSync(`${launcher}.launch`, `${strings.join('\0')}\0`, 'utf16le')
  // A hard link could not be removed while another link to the same file is running.
  fs.copyFileSync(shippedFile('packages/runtime/launchers/launcher.exe'), launcher)
}
