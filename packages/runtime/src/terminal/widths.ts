import type { IUnicodeVersionProvider } from '@xterm/headless'
import { eastAsianWidth } from 'get-east-asian-width'

const JOINER = 0x200d
const AS_EMOJI = 0xfe0f

/** What the last character leaves open: nothing, a sequence of emoji, or a flag. */
const [COMPLETE, JOINED, HALF_A_FLAG] = [0, 1, 2]

function widthOf(code: number): 0 | 1 | 2 {
  if (code < 0x300) return 1
  return /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code)
}

/** The emulator wants these three in one number. */
function pack(state: number, width: number, joins: boolean): number {
  return (state << 3) | (width << 1) | Number(joins)
}

/**
 * How many cells each character takes, by the table that `string-width` gives to programs. The emulator's own table
 * is older than wide emoji, and its addon for graphemes reads its data wrongly under Node 20:
 * https://github.com/xtermjs/xterm.js/issues/6079
 */
export const widths: IUnicodeVersionProvider = {
  version: 'current',
  wcwidth: widthOf,
  charProperties(code, preceding) {
    if (code < 0x300) return pack(COMPLETE, 1, false)
    const [state, before, width] = [preceding >> 3, (preceding >> 1) & 3, widthOf(code)]
    if (code >= 0x1f1e6 && code <= 0x1f1ff)
      return state === HALF_A_FLAG ? pack(COMPLETE, 2, true) : pack(HALF_A_FLAG, 1, false)
    if (before === 0) return pack(COMPLETE, width, false)
    const isSkinTone = code >= 0x1f3fb && code <= 0x1f3ff
    const isJoined = state === JOINED && /\p{Extended_Pictographic}/u.test(String.fromCodePoint(code))
    if (code === AS_EMOJI || isSkinTone || isJoined) return pack(COMPLETE, 2, true)
    return width === 0 ? pack(code === JOINER ? JOINED : COMPLETE, before, true) : pack(COMPLETE, width, false)
  },
}
