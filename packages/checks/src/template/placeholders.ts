import path from 'node:path'
import type { CaseRun } from '@testscript/runtime/case'
import { quoteRegExp } from '@testscript/runtime/text'

/**
 * Writes `[WORK]`, `[HOME]` and `[ROOT]` for those paths in a text, which may be bytes read as Latin-1, and a server's
 * variable for its address. Given a template, it leaves alone the addresses that the template does not name.
 */
export type Placeholders = (text: string, template?: string) => string

export const PLACEHOLDER: RegExp = /\[\w+\]/

/** Gives a function that puts a name in the place of each of these folders. What follows a name is written with `/`. */
export function pathReplacer(folders: Record<string, string | undefined>): Placeholders {
  const places = Object.entries(folders)
    .flatMap(([name, folder]) => (folder && path.dirname(folder) !== folder ? { name, folder } : []))
    .sort((a, b) => b.folder.length - a.folder.length)
  // In JSON, a backslash is doubled.
  const inJson = JSON.stringify(path.sep).slice(1, -1)
  const separator = `(?:/|${quoteRegExp(inJson)}|${quoteRegExp(path.sep)})`
  const spellings = (folder: string): string =>
    [...new Set([folder, Buffer.from(folder).toString('latin1')])]
      .map((text) => text.split(path.sep).map(quoteRegExp).join(separator))
      .join('|')
  const anyPlace = places.map(({ folder }) => `(${spellings(folder)})`).join('|') || '(?!)'
  const pattern = new RegExp(`(?<![\\w.-])(?:${anyPlace})(?![\\w-]|\\.\\w)`, 'g')
  const rest = new RegExp(`(${places.map(({ name }) => quoteRegExp(name)).join('|')})[^\\s'":;,]*`, 'g')
  return (text) => {
    const named = text.replace(
      pattern,
      (...match: unknown[]) => places.find((_, index) => match[index + 1])?.name ?? '',
    )
    return named === text ? text : named.replace(rest, (each) => each.replaceAll(inJson, '/').replaceAll(path.sep, '/'))
  }
}

export function placeholdersOf({ workDir, scope, host, addresses }: CaseRun): Placeholders {
  const paths = pathReplacer({ '[WORK]': workDir, '[HOME]': path.join(scope.directory, 'home'), '[ROOT]': host.root })
  const servers = Array.from(addresses, ([name, address]) => ({
    name: `[${name}]`,
    pattern: new RegExp(`${quoteRegExp(address)}(?!\\d)`, 'g'),
  }))
  return (text, template) =>
    servers.reduce(
      (named, { name, pattern }) => (template?.includes(name) === false ? named : named.replace(pattern, () => name)),
      paths(text),
    )
}
