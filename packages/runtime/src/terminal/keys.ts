import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import { didYouMean } from '../report/suggest.ts'

export const ESC = '\x1b'

const PLAIN: Record<string, string> = {
  enter: '\r',
  tab: '\t',
  'shift-tab': `${ESC}[Z`,
  space: ' ',
  esc: ESC,
  backspace: '\x7f',
  'ctrl-space': '\0',
}

/** The last character of each of these keys' sequences. The rest depends on the terminal's mode. */
const CURSOR: Record<string, string> = { up: 'A', down: 'B', right: 'C', left: 'D', home: 'H', end: 'F' }
const KEYPAD: Record<string, string> = { f1: 'P', f2: 'Q', f3: 'R', f4: 'S' }
const NUMBERED: Record<string, number> = {
  insert: 2,
  delete: 3,
  pageup: 5,
  pagedown: 6,
  ...Object.fromEntries([15, 17, 18, 19, 20, 21, 23, 24].map((code, index) => [`f${index + 5}`, code])),
}

const MODIFIERS: Record<string, number> = { shift: 1, alt: 2, ctrl: 4 }
const SPECIAL = [CURSOR, KEYPAD, NUMBERED].flatMap((table) => Object.keys(table))
export const KEY_NAMES: readonly string[] = [...Object.keys(PLAIN), ...SPECIAL]

/** Splits text into what a person would call characters. */
export function charactersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('')
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}

function encodeSpecial(name: string, modifiers: string[], applicationMode: boolean): string {
  const mask = [...new Set(modifiers)].reduce((sum, modifier) => sum + (MODIFIERS[modifier] ?? 0), 0)
  if (name in NUMBERED) return `${ESC}[${NUMBERED[name]}${mask > 0 ? `;${mask + 1}` : ''}~`
  const prefix = mask > 0 ? `[1;${mask + 1}` : applicationMode || name in KEYPAD ? 'O' : '['
  return ESC + prefix + (CURSOR[name] ?? KEYPAD[name])
}

function encode(key: string, applicationMode: boolean): string | undefined {
  if (Object.hasOwn(PLAIN, key)) return PLAIN[key]
  const [, prefix = '', name = ''] = /^((?:(?:shift|alt|ctrl)-)*)(.*)$/s.exec(key) ?? []
  if (SPECIAL.includes(name)) return encodeSpecial(name, prefix.split('-'), applicationMode)
  if (/^ctrl-[a-zA-Z@[\\\]^_]$/.test(key)) return String.fromCharCode(name.charCodeAt(0) & 0x1f)
  if (key.startsWith('alt-')) return encode(key.slice('alt-'.length), applicationMode)?.replace(/^/, ESC)
  return charactersOf(key).length === 1 ? key : undefined
}

/** What xterm sends for a key. Throws if there is no such key. */
export function encodeKey(key: string, applicationMode = false): string {
  const sequence = encode(key, applicationMode)
  if (sequence !== undefined) return sequence
  const usual = key.toLowerCase().replaceAll('+', '-')
  const other = { return: 'enter', escape: 'esc' }[usual] ?? (encode(usual, false) && usual)
  const hint = typeof other === 'string' ? `; did you mean "${other}"?` : didYouMean(key, KEY_NAMES)
  throw new ScriptError('broken', `unknown key ${quote(key)}${hint || '; for text, use "type"'}`)
}

/** The names of the keys that a terminal sent as `input`, with each printable character as itself. */
export function decodeKeys(input: string): string[] {
  const prefixes = ['shift-', 'alt-', 'ctrl-', 'ctrl-shift-', 'alt-shift-', 'ctrl-alt-', 'ctrl-alt-shift-']
  const known = [
    ...charactersOf('abcdefghijklmnopqrstuvwxyz\\]^_').map((letter) => `ctrl-${letter}`),
    ...prefixes.flatMap((prefix) => SPECIAL.map((name) => prefix + name)),
    ...KEY_NAMES.filter((name) => name !== 'space'),
  ]
  const names = new Map(known.flatMap((name) => [false, true].map((mode) => [encodeKey(name, mode), name] as const)))
  // tmux and the Linux console have their own sequences for these two.
  names.set(`${ESC}[1~`, 'home').set(`${ESC}[4~`, 'end')
  // These are F3 with a modifier too, but far more often they say where the cursor is.
  for (const sequence of names.keys()) if (/;\d+R$/.test(sequence)) names.delete(sequence)
  return (input.match(/\x1b[\]P].*?(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b[^\x1b]?|[^]/gu) ?? []).flatMap(
    (sequence) => {
      const name = names.get(sequence) ?? (sequence.startsWith(ESC) ? undefined : sequence)
      if (name !== undefined) return name
      // Any other long sequence is a report of the terminal's, such as where the mouse is.
      const rest = sequence.slice(1)
      return charactersOf(rest).length === 1 ? `alt-${names.get(rest) ?? rest}` : []
    },
  )
}
