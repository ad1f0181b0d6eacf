import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { askTool, ScriptError, SIZE_LIMIT, SIZE_LIMIT_TEXT } from '@testscript/runtime'
import { toText } from './bytes.ts'
import type { Answer, LuaRecord } from './records.ts'

const MOST_PRINTED = 1024 * 1024

/**
 * The host's end of the two FIFOs to a computer. The emulator has no other channel but its screen, and with these
 * neither side polls.
 */
export class Link {
  readonly #records: net.Socket
  readonly #commands: number
  /** Held so that the records do not end before the computer has opened them. */
  #placeholder: number | undefined
  readonly #answers: Answer[] = []
  readonly #refuse: (error: ScriptError) => void
  #wake = (): void => {}
  #ended = false
  #partial = ''
  #printed = ''
  #dropped = 0

  /** `refuse` is called if the computer sends more than can be taken. */
  constructor(folder: string, refuse: (error: ScriptError) => void) {
    this.#refuse = refuse
    const [records, commands] = [path.join(folder, 'records'), path.join(folder, 'commands')]
    if (askTool('mkfifo', [records, commands]) === undefined)
      throw new ScriptError('setup', 'mkfifo could not make pipes in the temporary directory')
    const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = fs.constants
    const fd = fs.openSync(records, O_RDONLY | O_NONBLOCK)
    this.#placeholder = fs.openSync(records, O_WRONLY | O_NONBLOCK)
    this.#commands = fs.openSync(commands, O_RDWR | O_NONBLOCK)
    this.#records = new net.Socket({ fd, readable: true, writable: false })
      .setEncoding('latin1')
      .on('data', (chunk: string) => this.#read(chunk))
      .on('error', () => {})
      .on('close', () => {
        this.#ended = true
        this.#wake()
      })
  }

  send(command: string): void {
    fs.writeSync(this.#commands, `${command}\n`)
  }

  /** The next answer, or nothing once there can be no more. */
  async receive(): Promise<Answer | undefined> {
    while (this.#answers.length === 0 && !this.#ended) await new Promise<void>((wake) => (this.#wake = wake))
    return this.#answers.shift()
  }

  /** What the computer has printed since this was last called. */
  takePrinted(): string {
    const text = toText(this.#printed) + (this.#dropped > 0 ? `\n(${this.#dropped} more bytes left out)` : '')
    this.#printed = ''
    this.#dropped = 0
    return text
  }

  /** Call when the emulator has gone. What it wrote is still read. */
  expectEnd(): void {
    if (this.#placeholder !== undefined) fs.closeSync(this.#placeholder)
    this.#placeholder = undefined
  }

  close(): void {
    this.expectEnd()
    this.#records.destroy()
    fs.closeSync(this.#commands)
  }

  #read(chunk: string): void {
    const lines = chunk.split('\n')
    lines[0] = this.#partial + lines[0]
    this.#partial = lines.pop() ?? ''
    for (const line of lines) {
      let record: LuaRecord
      try {
        record = JSON.parse(line) as LuaRecord
      } catch {
        // Nothing after this can be trusted, so the case fails for want of its result.
        return void this.#records.destroy()
      }
      if (record.type === 'print') this.#keep(record.text)
      else this.#answers.push(record)
    }
    if (this.#printed.length + this.#dropped + this.#partial.length > SIZE_LIMIT) {
      this.#refuse(new ScriptError('broken', `the computer printed more than the limit of ${SIZE_LIMIT_TEXT}`))
      this.#records.destroy()
    }
    this.#wake()
  }

  #keep(text: string): void {
    const kept = text.slice(0, MOST_PRINTED - this.#printed.length)
    this.#printed += kept
    this.#dropped += text.length - kept.length
  }
}
