import { stripVTControlCharacters } from 'node:util'
import { ScriptError } from '@testscript/runtime/errors'

/** Whether `text`, which does not match as it is, would without its colour codes. */
export function matchesWithoutColours(text: Buffer, matches: (plain: Buffer) => boolean): boolean {
  return text.includes(0x1b) && matches(Buffer.from(stripVTControlCharacters(text.toString())))
}

export const COLOUR_ADVICE = 'turn the colours off, as with "env NO_COLOR=1", or write the codes into the pattern'

/** For a negated pattern that found nothing, although a person would see it. */
export function refuseIfOnlyColoured(where: string, text: Buffer, matches: (plain: Buffer) => boolean): void {
  if (!matchesWithoutColours(text, matches)) return
  throw new ScriptError('broken', `only colour codes keep ${where} from matching; ${COLOUR_ADVICE}`)
}
