import fs from 'node:fs'
import path from 'node:path'
import { programKind } from '../../process/program-kind.ts'
import type { Launch, Platform } from '../interface.ts'

export function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`
}

/** Whether a script may look for files beside the path that it was started by. */
export function goesByOwnPath(script: string): boolean {
  const code = fs.readFileSync(script, 'latin1').replace(/^\s*#.*/gm, '')
  return /\$\{?0|BASH_SOURCE|__file__|__FILE__|FindBin|argv\[0\]/.test(code)
}

/** `writeScript` must make `launcher` a program that runs a line of shell. */
export function launcherWriter(writeScript: (launcher: string, line: string) => void): Platform['writeLauncher'] {
  return (directory, name, { file, args, env }: Launch) => {
    const launcher = path.join(directory, name)
    const variables = Object.entries(env).map(([key, value]) => `${key}=${quoteForShell(value)} `)
    // Through a link a program is itself, under its registered name. But a script would not find the files beside it.
    const isLinkable = (): boolean =>
      programKind(file) === 'binary' || (programKind(file) === 'script' && !goesByOwnPath(file))
    if (args.length + variables.length === 0 && isLinkable()) fs.symlinkSync(file, launcher)
    else writeScript(launcher, `${variables.join('')}exec ${[file, ...args].map(quoteForShell).join(' ')} "$@"\n`)
  }
}
