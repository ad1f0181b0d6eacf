import { messageOf, ScriptError } from '../errors.ts'
import type { Search } from '../terminal/search.ts'
import { readSize } from '../terminal/size.ts'
import { readStyles } from '../terminal/styles.ts'
import { type DialogueHost, Terminals } from '../terminal/terminals.ts'
import { Conversations } from './conversations.ts'
import type { DialogueApi, JobNaming, SeeOptions, TermOptions } from './dialogue-api.ts'
import { ScriptProcesses } from './processes.ts'

function searchFor(pattern: string | RegExp): Search {
  const [written, flags] = typeof pattern === 'string' ? [pattern, 'm'] : [pattern.source, pattern.flags]
  let regexp: RegExp
  try {
    regexp = new RegExp(written, `${flags.replace('g', '')}g`)
  } catch (error) {
    throw new ScriptError('broken', messageOf(error))
  }
  return {
    written,
    *find(text) {
      for (const match of text.matchAll(regexp)) yield [match.index, match.index + match[0].length]
    },
  }
}

/**
 * The part of a script's state that holds dialogues. The caller of a method may read the screen straight afterwards,
 * so each method returns only when the program has finished drawing.
 */
export abstract class ScriptDialogues extends ScriptProcesses implements DialogueApi, DialogueHost {
  readonly terminals: Terminals = new Terminals(this)
  readonly conversations: Conversations = new Conversations(this)

  get screen(): string {
    return this.terminals.current('screen').text()
  }

  term(program: string, args: string[] = [], { size, ...naming }: TermOptions = {}): Promise<void> {
    return this.terminals.open(program, args, { ...naming, size: size === undefined ? undefined : readSize(size) })
  }

  async see(pattern: string | RegExp, { style, negated = false }: SeeOptions = {}): Promise<void> {
    const styles = style === undefined ? undefined : readStyles(style)
    await this.terminals.see({ ...searchFor(pattern), styles }, !negated)
    await this.terminals.current('see').rest(false)
  }

  async type(text: string): Promise<void> {
    const terminal = this.terminals.current('type')
    await terminal.type(text)
    await terminal.rest(false)
  }

  async press(...keys: string[]): Promise<void> {
    const terminal = this.terminals.current('press')
    await terminal.press(keys)
    await terminal.rest(false)
  }

  async resize(size: string | number, rows?: number): Promise<void> {
    const terminal = this.terminals.current('resize')
    await terminal.resize(readSize(typeof size === 'string' ? size : `${size}x${rows}`))
    await terminal.rest(false)
  }

  focus(name: string): void {
    const entry = this.background.find(name)
    if (!this.terminals.focus(entry) && !this.conversations.focus(entry))
      throw new ScriptError('broken', `${name} was not started by "term" or "pipe"`)
  }

  pipe(program: string, args: string[] = [], options: JobNaming = {}): Promise<void> {
    return this.conversations.open(program, args, options)
  }

  send(data: string | Uint8Array): void {
    this.conversations.send(data)
  }

  async expect(
    pattern: string | RegExp,
    { stream = 'stdout' }: { stream?: 'stdout' | 'stderr' } = {},
  ): Promise<string> {
    return (await this.conversations.expect(searchFor(pattern), stream)).toString()
  }

  eof(): void {
    this.conversations.close()
  }
}
