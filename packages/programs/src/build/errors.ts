import { stripVTControlCharacters } from 'node:util'
import type { Location } from '@testscript/runtime/errors'

/** A fault in the program's sources. It is a `SyntaxError`, as it would be from Node, since a program may catch it. */
export class BuildError extends SyntaxError {
  declare readonly frames: Location[]

  constructor(message: string, ...frames: Location[]) {
    // Rolldown draws a code frame, and Vitest draws its own.
    const [text = ''] = stripVTControlCharacters(message).split(/\n\s*╭/)
    super(text.replace(/^\[\w+\] (Error: )?/, '').trim())
    Object.defineProperty(this, 'frames', { value: frames })
    if (frames[0]) this.stack = `${String(this)}\n    at ${frames[0].file}:${frames[0].line}`
  }
}

export function locate(file: string, text: string, offset: number): Location {
  const lines = text.slice(0, offset).split('\n')
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 }
}
