import fs from 'node:fs'
import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import {
  isWithin,
  makeDirectories,
  realPathOf,
  removeTree,
  renameWhenFree,
  statOf,
  writeRegularFile,
} from '@testscript/runtime/files'
import { asBytes, editBytes } from '@testscript/runtime/format'
import { platform } from '@testscript/runtime/process'
import { quote } from '@testscript/runtime/text'
import { unquoteLines } from '../archive.ts'
import type { TxtarScript } from '../script.ts'
import { type Builtins, usageError } from './builtin.ts'

function readMode([mode = '']: string[]): number {
  if (!/^0*[0-7]{1,3}$/.test(mode)) throw usageError(`the mode must be octal and at most 777, not ${quote(mode)}`)
  return Number.parseInt(mode, 8)
}

function readCopy(args: string[]): { recursive: boolean; sources: string[]; destination: string } {
  const recursive = args[0] === '-r'
  const sources = args.slice(recursive ? 1 : 0, -1)
  if (sources.length === 0) throw usageError('usage: cp [-r] source… destination')
  return { recursive, sources, destination: args.at(-1) ?? '' }
}

function copy(script: TxtarScript, args: string[]): void {
  const { recursive, sources, destination } = readCopy(args)
  const target = script.resolve(destination)
  const intoDirectory = statOf(target)?.isDirectory()
  if (sources.length > 1 && !intoDirectory) throw new ScriptError('failed', `${destination} is not a directory`)
  for (const source of sources) {
    const to = intoDirectory ? path.join(target, path.basename(source)) : target
    const stats = script.isSource(source) ? undefined : statOf(script.resolve(source))
    if (!stats?.isDirectory()) writeRegularFile(to, script.readBytes(source), stats && stats.mode & 0o777)
    else if (!recursive) throw new ScriptError('failed', `${source} is a directory; use cp -r`)
    else fs.cpSync(fs.realpathSync(script.resolve(source)), to, { recursive, verbatimSymlinks: true })
  }
}

function readLink(args: string[]): { link: string; target: string } {
  const [first = '', second = '', third] = args
  if (third === undefined ? args.includes('->') : second !== '->') throw usageError('usage: symlink link -> target')
  return third === undefined ? { link: second, target: first } : { link: first, target: third }
}

function readExists(args: string[]): { readonly: boolean; files: string[] } {
  const readonly = args[0] === '-readonly'
  if (readonly && args.length === 1) throw usageError('usage: exists [-readonly] path…')
  return { readonly, files: args.slice(readonly ? 1 : 0) }
}

/** The path of something to remove or move. The project, the user's home and the folders around them are refused. */
function expendable(script: TxtarScript, file: string): string {
  // With a trailing slash, the system would follow a link.
  const target = path.resolve(script.resolve(file))
  const real = path.join(realPathOf(path.dirname(target)), path.basename(target))
  const { host, scope } = script.run
  if (isWithin(scope.directory, real)) return target
  if (file === '') throw usageError('an empty word stands for the current directory, which is outside $WORK')
  const precious = { 'the project': host.root, 'this script': script.file, 'your home': host.inherited.HOME }
  for (const [what, place] of Object.entries(precious)) {
    if (place && isWithin(real, realPathOf(place)))
      throw usageError(`refusing to take away ${file}: ${what} would go with it`)
  }
  return target
}

function edit(script: TxtarScript, file: string, change: (text: string) => string): void {
  script.write(file, editBytes(script.readFile(file), change))
}

export const fileCommands: Builtins = {
  cd: {
    usage: 'dir',
    paths: { from: 0, changes: true },
    summary: 'Changes the current directory.',
    example: 'cd docs\nexists index.md\n-- docs/index.md --',
    arity: [1, 1],
    run: (script, [directory = '']) => script.cd(directory),
  },
  chmod: {
    usage: 'mode path',
    paths: { from: 1, changes: true },
    summary: 'Sets permissions. The mode is octal.',
    example: 'chmod 755 tool\nexec ./tool\n-- tool --\n#!/bin/sh',
    arity: [2, 2],
    validate: readMode,
    run(script, args) {
      const mode = readMode(args)
      fs.chmodSync(script.resolve(args[1] ?? ''), mode)
    },
  },
  cp: {
    usage: '[-r] source… destination',
    paths: { from: 0, flags: ['-r'], changes: true },
    summary:
      'Copies a source to a file, or several into a directory. It does not create parent directories. `-r` copies ' +
      'directories, and keeps links as links.',
    example: 'exec echo hi\ncp stdout saved\ncp -r site backup\nexists saved backup/index.html\n-- site/index.html --',
    arity: [2, Infinity],
    validate: readCopy,
    run: copy,
  },
  exists: {
    usage: '[-readonly] path…',
    paths: { from: 0, flags: ['-readonly'] },
    summary:
      'Checks that every path exists, following links. Under `!`, it checks that none does. `-readonly` also checks ' +
      'that no write permission is set.',
    example: 'exists here\n! exists there\n-- here --',
    arity: [1, Infinity],
    negatable: true,
    validate: readExists,
    run(script, args) {
      const { readonly, files } = readExists(args)
      for (const file of files) {
        const stats = statOf(script.resolve(file))
        if (script.negated && stats) script.fail(`${file} exists`)
        if (!script.negated && !stats) script.fail(`${file} does not exist`)
        if (readonly && stats && stats.mode & 0o222) script.fail(`${file} is writable`)
      }
    },
  },
  mkdir: {
    usage: 'path…',
    paths: { from: 0, changes: true },
    summary: 'Makes directories, and their parents.',
    example: 'mkdir a/b c\nexists a/b c',
    arity: [1, Infinity],
    run: (script, directories) => directories.forEach((each) => makeDirectories(script.resolve(each))),
  },
  mv: {
    usage: 'old new',
    paths: { from: 0, changes: true },
    summary: 'Renames a file or directory. It can replace a file, but never a directory.',
    example: 'mv draft final\n! exists draft\n-- draft --',
    arity: [2, 2],
    run(script, [from = '', to = '']) {
      if (fs.lstatSync(script.resolve(to), { throwIfNoEntry: false })?.isDirectory()) {
        throw new ScriptError('failed', `${to} is a directory; mv renames, so give the whole new path`)
      }
      expendable(script, from)
      renameWhenFree(script.resolve(from), script.resolve(to))
    },
  },
  replace: {
    usage: 'file old new',
    paths: { from: 0, to: 1, changes: true },
    summary: 'Replaces every occurrence of a literal text in the file. The line fails if there is none.',
    example: "replace config 'port = 0' 'port = 80'\ngrep 80 config\n-- config --\nport = 0",
    arity: [3, 3],
    run(script, [file = '', old = '', replacement = '']) {
      if (old === '') throw usageError('the text to replace is empty')
      edit(script, file, (text) => {
        if (!text.includes(asBytes(old))) script.fail(`${file} does not contain ${quote(old)}`)
        return text.replaceAll(asBytes(old), () => asBytes(replacement))
      })
    },
  },
  rm: {
    usage: 'path…',
    paths: { from: 0, changes: true },
    summary:
      'Removes files and whole directories, even read-only ones. It ignores a missing path, and does not follow ' +
      'links.',
    example: 'rm build\n! exists build\n-- build/out.o --',
    arity: [1, Infinity],
    async run(script, files) {
      for (const file of files) await removeTree(expendable(script, file))
    },
  },
  symlink: {
    usage: 'link -> target',
    paths: { from: 0, flags: ['->'], changes: true },
    summary: 'Makes a symbolic link, with the target as written. `symlink target link` works too.',
    example: 'symlink latest -> v2\ncmp latest v2\n-- v2 --\nnew',
    arity: [2, 3],
    validate: readLink,
    run(script, args) {
      const { link, target } = readLink(args)
      platform.symlink(target, script.resolve(link))
    },
  },
  unix2dos: {
    usage: 'path…',
    paths: { from: 0, changes: true },
    summary: 'Converts the line endings of each file to CRLF.',
    example: "unix2dos notes\ngrep 'one\\r\\n' notes\n-- notes --\none",
    arity: [1, Infinity],
    run(script, files) {
      for (const file of files)
        edit(script, file, (text) => text.replace(/(?<=[^\n])$/, '\n').replace(/\r?\n/g, '\r\n'))
    },
  },
  unquote: {
    usage: '[path…]',
    paths: { from: 0, changes: true },
    summary:
      'Removes one leading `>` from each line of the files. This lets a section contain lines that look like ' +
      'section markers.',
    example: "unquote inner.txtar\ngrep '^-- f --$' inner.txtar\n-- inner.txtar --\n>-- f --\n>text",
    arity: [0, Infinity],
    run(script, files) {
      for (const file of files) {
        const content = script.readFile(file)
        if (content.length > 0 && (content[0] !== 62 || content.at(-1) !== 10)) {
          throw new ScriptError('failed', `${file} is not quoted: it must start with ">" and end with a newline`)
        }
        script.write(file, unquoteLines(content))
        script.updates.noteUnquoted(file)
      }
    },
  },
}
