import path from 'node:path'
import { statusOf } from '@testscript/runtime/process'
import { DEFAULT_SIZE, type Recording, type Size } from '@testscript/runtime/terminal'
import { quote, quoteRegExp } from '@testscript/runtime/text'
import { formatArchive, hasMarkerLine } from './archive.ts'
import type { Dialect } from './dialects/dialect.ts'
import { literalWords } from './line.ts'

/** Words, up to a digit or a sign. Those often change from run to run, and would need quoting in a pattern. */
const PHRASE = /\p{L}+(?:[ -]\p{L}+)*/u

/** What is new on a screen and most likely names its question. */
function questionOn(screen: string, before: string): string | undefined {
  const fresh = screen.split('\n').flatMap((line) => {
    const phrase = PHRASE.exec(line)?.[0] ?? ''
    return phrase.length > 1 && !before.includes(phrase) ? { line, phrase } : []
  })
  const startsAnew = fresh.filter(({ phrase }) => !before.includes(phrase.split(' ', 1).join('')))
  // Clack marks the question that is open with a diamond.
  const asks = ({ line }: { line: string }): boolean => /\?|:$|^◆/.test(line)
  return (startsAnew.findLast(asks) ?? fresh.findLast(asks) ?? startsAnew[0] ?? fresh[0])?.phrase
}

/** The simplest way to write `text` as one word that the dialect reads back unchanged. */
export function quoteWord(text: string, dialect: Dialect): string {
  if (/^[\p{L}\d_./:=@+,-]+$/u.test(text)) return text
  const doubled = `'${text.replaceAll("'", "''")}'`
  const escaped = `'${text.replace(/[\\']/g, '\\$&').replaceAll('\n', '\\n')}'`
  const readsBack = (word: string): boolean => {
    try {
      return !word.includes('\n') && literalWords(word, dialect)[0]?.text === text
    } catch {
      return false
    }
  }
  const word = [doubled, escaped].find(readsBack)
  if (word === undefined) throw new Error(`no line of a script can hold ${quote(text)}`)
  return word
}

const sizeText = ({ columns, rows }: Size): string => `${columns}x${rows}`

function stepLines({ steps }: Recording, dialect: Dialect, sees: boolean): string[] {
  const lines: { command: string; words: string[] }[] = []
  const add = (command: string, word: string): void => {
    const last = lines.at(-1)
    if (last?.command === command && command !== 'see' && command !== 'resize') last.words.push(word)
    else lines.push({ command, words: [word] })
  }
  // The screen on which the last answer was given, until the next one begins.
  let answered: string | undefined = ''
  for (const step of steps) {
    if ('size' in step) {
      if (lines.at(-1)?.command === 'resize') lines.pop()
      add('resize', sizeText(step.size))
      continue
    }
    const { key, screen } = step
    const question = sees && answered !== undefined && questionOn(screen, answered)
    if (question) add('see', question)
    answered = key === 'enter' ? screen : undefined
    if (key === ' ' && lines.at(-1)?.command !== 'type') add('press', 'space')
    else add(/^[a-z][a-z\d]/.test(key) ? 'press' : 'type', key)
  }
  return lines.map(({ command, words }) =>
    [command, ...(command === 'type' ? [words.join('')] : words).map((word) => quoteWord(word, dialect))].join(' '),
  )
}

/**
 * Scripts that replay a recording, from the one that checks most to the one that checks least. `words` are the program
 * and its arguments, already quoted, and `workDir` is where it ran, whose path will not come again.
 */
export function scriptsFor(recording: Recording, words: string[], workDir: string, dialect: Dialect): string[] {
  const { size, ending } = recording
  const status = statusOf(ending)
  const flags = sizeText(size) === sizeText(DEFAULT_SIZE) ? [] : [`-size=${sizeText(size)}`]
  const script = (sees: boolean, check?: string, screen = ''): string => {
    const lines = [
      [...(status === 0 ? [] : ['!']), 'term', ...flags, ...words].join(' '),
      ...stepLines(recording, dialect, sees),
      'wait',
      ...(status === 0 ? [] : [`exitcode ${status}`]),
      ...(check ? [`${check} screen want`, ''] : []),
    ]
    const sections = check ? [{ name: 'want', data: Buffer.from(screen) }] : []
    return formatArchive(Buffer.from(`${lines.join('\n')}\n`), sections).toString()
  }
  const { screen } = recording
  const portable = screen
    .replaceAll(workDir, '[WORK]')
    .replace(new RegExp(`${quoteRegExp(path.dirname(workDir))}\\S*`, 'g'), '[..]')
  const withScreen = [
    script(true, portable === screen ? 'cmp' : 'match', portable),
    ...(/\d/.test(portable) ? [script(true, 'match', portable.replace(/\d+(\.\d+)*/g, '[..]'))] : []),
  ]
  return [...new Set([...(hasMarkerLine(Buffer.from(screen), dialect) ? [] : withScreen), script(true), script(false)])]
}
