import { pathReplacer, splitLines } from '@testscript/checks'
import { asBytes, editBytes } from '@testscript/runtime/format'
import { quoteRegExp } from '@testscript/runtime/text'
import type { TxtarScript } from './script.ts'

// The file of `cmpenv`: from its text to what it stands for, and back.

/** A value shorter than this may well appear in the output by chance. */
const SHORTEST_VALUE = 4

export function expandedFile(script: TxtarScript, content: Buffer): Buffer {
  const inBytes = (value: string | undefined): string | undefined => value && asBytes(value)
  const fromBytes = (name: string): string => Buffer.from(name, 'latin1').toString()
  const variables = {
    getEnv: (name: string) => inBytes(script.getEnv(fromBytes(name))),
    getAssigned: (name: string) => inBytes(script.getAssigned(fromBytes(name))),
  }
  return editBytes(content, (text) => script.dialect.expandText(text, variables))
}

/**
 * A text that expands to `actual`. Lines of the old one stay where they still do. Elsewhere a variable is written for its
 * value if it is a folder, if the old text used it, or if the value arose in the run, as a port or a URL does.
 */
export function contractedFile(script: TxtarScript, actual: Buffer, old: Buffer): Buffer {
  const expand = (text: string): string => expandedFile(script, Buffer.from(text, 'latin1')).toString('latin1')
  const oldText = old.toString('latin1')
  const kept = new Map(splitLines(oldText).map((line) => [expand(line), line]))
  const isUsed = (name: string): boolean => new RegExp(`\\$\\{?${quoteRegExp(name)}\\b`).test(oldText)
  const isWritten = (value: string): boolean => script.lines.some((line) => line.includes(value))
  const names = new Map<string, string>()
  for (const [name, value] of script.variables) {
    const arose = script.getAssigned(name) !== undefined && value.length >= SHORTEST_VALUE && !isWritten(value)
    if (/^\w+$/.test(name) && name !== 'WORK' && value !== '' && (arose || isUsed(name)))
      names.set(asBytes(value), name)
  }
  const values = [...names.keys()].sort((a, b) => b.length - a.length).map(quoteRegExp)
  const anyValue = new RegExp(`\0\\w+\0|\\$|(?<!\\w)(?:${values.join('|') || '(?!)'})(?!\\w)`, 'g')
  const folders = ['WORK', 'HOME', 'PROJECT_ROOT'].map((name) => [
    `\0${name}\0`,
    expand(`$${name}`) === `$${name}` ? undefined : script.getEnv(name),
  ])
  const markFolders = pathReplacer(Object.fromEntries(folders))
  const contract = (line: string): string =>
    markFolders(line).replace(anyValue, (found) =>
      found === '$' ? '$$' : `$${found.startsWith('\0') ? found.slice(1, -1) : `{${names.get(found)}}`}`,
    )
  return editBytes(actual, (text) =>
    splitLines(text)
      .map((line) => kept.get(line) ?? contract(line))
      .join(''),
  )
}
