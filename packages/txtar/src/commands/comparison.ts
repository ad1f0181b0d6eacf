import { ScriptError } from '@testscript/runtime/errors'
import { isNullDevice, statOf } from '@testscript/runtime/files'
import { quote } from '@testscript/runtime/text'
import type { TxtarScript } from '../script.ts'
import type { Proposal } from '../update.ts'
import { usageError } from './builtin.ts'

export function refuseSame([source, file]: string[]): void {
  if (source === file) throw usageError(`comparing ${source} with itself cannot fail`)
}

/** The two sides of a line such as `cmp source file`. */
export class Comparison {
  readonly source: string
  readonly file: string
  readonly actual: Buffer
  /** Empty if the file is missing, and update mode is going to make its section. */
  readonly expected: Buffer
  readonly isMissing: boolean
  readonly #script: TxtarScript
  readonly #path: string

  constructor(script: TxtarScript, command: string, [source = '', file = '']: string[]) {
    refuseSame([source, file])
    this.#script = script
    this.source = source
    this.file = file
    this.#path = script.resolve(file)
    this.isMissing = !statOf(this.#path) && !isNullDevice(this.#path)
    if (this.isMissing && (script.isSource(file) || file === 'output'))
      throw usageError(`${file} must come first, and a file second: write "${command} ${file} ${source}"`)
    this.actual = script.readBytes(source)
    if (this.isMissing) this.#refuseUnlessUpdated()
    this.expected = this.isMissing ? Buffer.alloc(0) : script.readFile(file)
  }

  /** Has update mode put `content` into the file's section, and returns whether it will. */
  update(content: () => Buffer, details: Pick<Proposal, 'sides' | 'withWildcards'>): boolean {
    const { updates } = this.#script
    if (!updates.accepts(this.#path)) return false
    updates.propose({ ...details, file: this.#path, source: this.source, content: content() })
    return true
  }

  /** The failure of a comparison that did not hold. */
  failure(message: string, sides: Proposal['sides']): ScriptError {
    return new ScriptError('unmet', message + this.#script.updates.hintFor(this.#path), sides)
  }

  #refuseUnlessUpdated(): void {
    const { sections, updates, negated } = this.#script
    // In `cmp want out.txt`, the file is missing because the program did not make it.
    const mayBeSwapped = sections.own.get(this.#script.resolve(this.source))?.data.equals(this.actual) === true
    if (updates.accepts(this.#path) && !mayBeSwapped) return
    const name = negated ? undefined : sections.nameFor(this.#path)
    const how = mayBeSwapped ? `add an empty section ${quote(name ?? '')} for -u to fill` : '-u makes its section'
    throw new ScriptError('failed', `${this.file} does not exist${name ? `; if it is what you expect, ${how}` : ''}`)
  }
}
