import path from 'node:path'
import { type Launch, platform } from '../platform/index.ts'
import { goesByOwnPath } from '../platform/posix/launchers.ts'
import { executablesIn, findProgram, programKind } from '../process/lookup.ts'

/**
 * The `#!` scripts that need no launcher, because their own folder goes on `PATH`, each with that folder. Only there can
 * a script both be read through `command -v` and find the files beside it. A folder must bring no other program along,
 * unless one of its scripts goes by its own path, and so has to be installed that way; even then it must hide none.
 */
export function ownFolders(launches: [name: string, Launch][], searchPath: string | undefined): Map<string, string> {
  const isItself = ([name, { file, args, env }]: [string, Launch]): boolean =>
    args.length + Object.keys(env).length === 0 && path.basename(file) === name && programKind(file) === 'script'
  const scripts = new Map(platform.isUnix ? launches.filter(isItself).map(([name, { file }]) => [name, file]) : [])
  const registered = new Set(launches.map(([name]) => name))
  const mayGoOnPath = (folder: string): boolean => {
    const names = executablesIn(folder)
    const own = names.flatMap((name) => scripts.get(name) ?? [])
    const others = names.filter((name) => !registered.has(name))
    if (folder.includes(path.delimiter) || own.some((file) => path.dirname(file) !== folder)) return false
    const hidesAnother = (name: string): boolean =>
      path.dirname(findProgram(name, searchPath, folder) ?? path.join(folder, name)) !== folder
    return others.length === 0 || (own.some(goesByOwnPath) && !others.some(hidesAnother))
  }
  const folders = new Set([...new Set([...scripts.values()].map((file) => path.dirname(file)))].filter(mayGoOnPath))
  return new Map(
    [...scripts].map(([name, file]) => [name, path.dirname(file)] as const).filter(([, folder]) => folders.has(folder)),
  )
}
