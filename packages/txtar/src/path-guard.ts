import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import { isWithin, realPathOf, statOf } from '@testscript/runtime/files'
import { quote } from '@testscript/runtime/text'
import type { Builtin } from './commands/builtin.ts'
import type { Call, Word } from './line.ts'
import type { TxtarScript } from './script.ts'
import { pathWords } from './shell-habits.ts'

/** Fails a line whose paths are not what its author meant, before it can do harm or pass by accident. */
export async function guardPaths(script: TxtarScript, call: Call, builtin: Builtin | undefined): Promise<void> {
  const paths = pathWords(call, builtin)
  const handsOn = !builtin || builtin.startsProgram || call.name.text === 'env'
  for (const word of handsOn ? call.args : paths) {
    const gap = emptyVariableIn(script, word)
    if (!gap) continue
    if (handsOn) refuseIfHandedOn(script, word, gap)
    else if (builtin?.paths?.changes) refuseIfOutside(script, word.text, gap)
    else if (call.negated) script.run.warn(`$${gap.name} is empty or not set, so this path is ${quote(word.text)}`)
  }
  // For these, a path that does not exist is no failure.
  if (call.negated || call.name.text === 'rm') for (const word of paths) await refuseShellPattern(script, call, word)
}

interface Gap {
  name: string
  /** It stands for a whole step of a path, as in `a/$X` or `$X/b`. */
  isStep: boolean
}

function emptyVariableIn(script: TxtarScript, { token }: Word): Gap | undefined {
  if (!token.pieces.some(({ text, quoted }) => !quoted && text.includes('$'))) return undefined
  const marked = (name: string, value: string | undefined): string => value || (name === 'exe' ? '' : `\0${name}\0`)
  const variables = {
    getEnv: (name: string) => marked(name, script.getEnv(name)),
    getAssigned: (name: string) => (script.getAssigned(name) === '' ? marked(name, '') : script.getAssigned(name)),
  }
  const text = token.pieces.map((piece) =>
    piece.quoted ? piece.text : script.dialect.expandText(piece.text, variables),
  )
  const [, name] = /\0([^\0]*)\0/.exec(text.join('')) ?? []
  return name === undefined
    ? undefined
    : { name, isStep: /[\\/]\0[^\0]*\0([\\/]|$)|(^|=)\0[^\0]*\0[\\/]/.test(text.join('')) }
}

function refuseIfOutside(script: TxtarScript, file: string, { name }: Gap): void {
  if (isWithin(script.run.scope.directory, realPathOf(path.resolve(script.resolve(file))))) return
  throw new ScriptError('broken', `$${name} is empty or not set, which makes this path ${quote(file)}, outside $WORK`)
}

/** A program's argument need not be a path at all, so only one that leads to something counts. */
function refuseIfHandedOn(script: TxtarScript, { text }: Word, gap: Gap): void {
  const file = text.replace(/^[\w-]+=/, '')
  if (gap.isStep && path.isAbsolute(file) && statOf(file)) refuseIfOutside(script, file, gap)
}

/** `*` and `~` are ordinary characters. That only matters where a shell would have found something. */
async function refuseShellPattern(script: TxtarScript, { name }: Call, { text, token }: Word): Promise<void> {
  const isPattern = (part: string): boolean => /[*?]|\[.+\]|\{.*,.*\}|^~\//.test(part.replace(/\$\{[^}]*\}/g, ''))
  if (!token.pieces.some((piece) => isPattern(piece.text)) || statOf(script.resolve(text))) return
  const { glob } = await import('tinyglobby')
  const [cwd, pattern] = text.startsWith('~/') ? [script.getEnv('HOME'), text.slice(2)] : [script.resolve('.'), text]
  const options = { cwd, onlyFiles: false, expandDirectories: false, followSymbolicLinks: false, signal: script.signal }
  const [found] = (await glob(pattern.replace(/[()!|]/g, '\\$&'), options)).sort()
  if (found === undefined) return
  const message = `${name.text} takes ${quote(text)} as it is written, but a shell would have found ${found} by it`
  if (!token.pieces.some((piece) => !piece.quoted && isPattern(piece.text))) return script.run.warn(message)
  throw new ScriptError(
    'broken',
    `${message}; name each file, with $HOME for ~, or quote the word if it is meant literally`,
  )
}
