import type { IBufferCell } from '@xterm/headless'
import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import { didYouMean } from '../report/suggest.ts'

const COLORS = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white']
const PALETTE = [...COLORS, 'gray', ...COLORS.slice(1).map((name) => `bright-${name}`)]

/** For each attribute, its SGR code and the method of a cell that tells of it. */
const ATTRIBUTES = {
  bold: [1, 'isBold'],
  dim: [2, 'isDim'],
  italic: [3, 'isItalic'],
  underline: [4, 'isUnderline'],
  blink: [5, 'isBlink'],
  inverse: [7, 'isInverse'],
  strikethrough: [9, 'isStrikethrough'],
} as const

function colorOf(value: number, isRgb: boolean, isBackground: boolean): [name: string, code: string] {
  const [prefix, base] = isBackground ? ['bg-', 40] : ['', 30]
  const rgb = [value >> 16, (value >> 8) & 255, value & 255].join(';')
  if (isRgb) return [`${prefix}#${value.toString(16).padStart(6, '0')}`, `${base + 8};2;${rgb}`]
  return [
    prefix + (PALETTE[value] ?? value),
    value < 16 ? `${base + value + (value < 8 ? 0 : 52)}` : `${base + 8};5;${value}`,
  ]
}

/** How a cell looks: the SGR code of each of its styles, by name. */
export function stylesOf(cell: IBufferCell): Map<string, string> {
  const styles = new Map<string, string>()
  if (cell.isAttributeDefault()) return styles
  if (!cell.isFgDefault()) styles.set(...colorOf(cell.getFgColor(), cell.isFgRGB(), false))
  if (!cell.isBgDefault()) styles.set(...colorOf(cell.getBgColor(), cell.isBgRGB(), true))
  for (const [name, [code, method]] of Object.entries(ATTRIBUTES)) if (cell[method]()) styles.set(name, String(code))
  return styles
}

/** The names of a cell's styles, or `plain`. */
export function styleNamesOf(cell: IBufferCell): string[] {
  const names = [...stylesOf(cell).keys()]
  return names.length > 0 ? names : ['plain']
}

/** Reads a list such as `red,bold` into the names that `styleNamesOf` gives. Throws for one that is unknown. */
export function readStyles(list: string): string[] {
  const known = ['plain', ...Object.keys(ATTRIBUTES), ...PALETTE, ...PALETTE.map((name) => `bg-${name}`)]
  return list.split(',').map((written) => {
    const name = written.toLowerCase().replace(/grey|bright-black/, 'gray')
    if (known.includes(name) || /^(bg-)?#[\da-f]{6}$/.test(name)) return name
    const [, prefix = '', index] = /^(bg-)?(\d+)$/.exec(name) ?? []
    if (Number(index) < 256) return prefix + (PALETTE[Number(index)] ?? Number(index))
    throw new ScriptError('broken', `unknown style ${quote(written)}${didYouMean(written, known)}`)
  })
}
