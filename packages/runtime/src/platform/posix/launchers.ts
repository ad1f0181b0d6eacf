import fs from 'node:fs'
import path from 'node:path'
import { programKind } from '../../process/program-kind.ts'
import type { Launch, Platform } from '../interface.ts'

export function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`
}

/** `writeScript` must make `launcher` a program that runs a line of shell. */
export function launcherWriter(writeScript: (launcher: string, line: string) => void): Platform['writeLauncher'] {
  return (directory, name, { file, args, env }: Launch) => {
    const launcher = path.join(directory, name)
    const variables = Object.entries(env).map(([key, value]) => `${key}=${quoteForShell(value)} `)
    // A binary is linked, so that it sees its registered name. A script needs its real path, to find files beside it.
    if (args.length + variables.length === 0 && programKind(file) === 'binary') fs.symlinkSync(file, launcher)
    else writeScript(launcher, `${variables.join('')}exec ${[file, ...args].map(quoteForShell).join(' ')} "$@"\n`)
  }
}
