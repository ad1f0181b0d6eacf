import { fitsParts, fitsWildcards } from '@testscript/runtime/text'
import { PLACEHOLDER, type Placeholders } from './placeholders.ts'

// A template is text in which `[..]` stands for any text within a line, a line of `...` for any lines, and a placeholder
// for its path. A last line that ends in `[no-eol]` has no newline.

const NO_EOL = '[no-eol]\n'

export function withoutNoEol(template: string): string {
  return template.endsWith(NO_EOL) ? template.slice(0, -NO_EOL.length) : template
}

/** The text as it can stand in a section, which always ends with a newline. */
export function withNoEol(text: string): string {
  return text === '' || text.endsWith('\n') ? text : text + NO_EOL
}

/** Lines keep their LF, so that a missing final one is a difference. */
export function splitLines(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/)
}

function lineStarts(text: string): Uint32Array {
  const next = (at: number): number => text.indexOf('\n', at) + 1 || text.length
  let count = 0
  for (let at = 0; at < text.length; at = next(at)) count++
  const starts = new Uint32Array(count)
  for (let index = 1; index < count; index++) starts[index] = next(starts[index - 1] ?? 0)
  return starts
}

export function isEllipsis(line: string): boolean {
  return line === '...\n' || line === '...' || line === '...\r\n'
}

/** A wildcard never matches the newline. */
function fitsWithinLine(line: string, template: string): boolean {
  if (!template.includes('[..]')) return line === template
  return line.endsWith('\n') === template.endsWith('\n') && fitsWildcards(line, template)
}

export function fitsLine(line: string, template: string, placeholders: Placeholders): boolean {
  return (
    fitsWithinLine(line, template) ||
    (PLACEHOLDER.test(template) && fitsWithinLine(placeholders(line, template), template))
  )
}

export function fitsTemplate(text: string, template: string, placeholders: Placeholders): boolean {
  if (text === template) return true
  // A hundred megabytes may be fifty million lines, so only their offsets are kept.
  const starts = lineStarts(text)
  const lineAt = (index: number): string => text.slice(starts[index], starts[index + 1])
  const blocks: string[][] = [[]]
  for (const line of splitLines(withoutNoEol(template))) {
    if (isEllipsis(line)) blocks.push([])
    else blocks.at(-1)?.push(line)
  }
  return fitsParts(starts.length, blocks, (block, at) =>
    block.every((line, index) => fitsLine(lineAt(at + index), line, placeholders)),
  )
}
