import fs from 'node:fs'
import path from 'node:path'
import { performance } from 'node:perf_hooks'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { ScriptError } from '@testscript/runtime/errors'
import { SIZE_LIMIT, SIZE_LIMIT_TEXT } from '@testscript/runtime/files'
import { toText } from './bytes.ts'
import type { ComputerReply, Crash, Hit, Notice } from './records.ts'

const MOST_PRINTED = 1024 * 1024
const LONGEST_PAUSE_MS = 20

const chunk = Buffer.allocUnsafe(256 * 1024)

/** What the computers have sent besides answers. */
export interface Notices {
  printed: string
  hits: Hit[]
  crashes: Crash[]
}

/**
 * The host's end of the link to the emulator: two plain files, each written by one side and read by the other as it
 * grows. Pipes would need no polling, but the emulator cannot open one on Windows, and macOS never reports their end.
 */
export class Link {
  readonly #records: number
  readonly #commands: number
  readonly #answers: ComputerReply[] = []
  #isClosed = false
  #position = 0
  #partial = ''
  /** By computer. */
  #printed = new Map<number, string>()
  #printedLength = 0
  #hits: Hit[] = []
  #crashes: Crash[] = []

  constructor(folder: string) {
    this.#records = fs.openSync(path.join(folder, 'records'), 'w+')
    this.#commands = fs.openSync(path.join(folder, 'commands'), 'w')
  }

  send(command: string): void {
    fs.writeSync(this.#commands, `${command}\n`)
  }

  /** The next answer, or nothing once the emulator has exited and all that it wrote has been read. */
  async receive(hasExited: () => boolean): Promise<ComputerReply | undefined> {
    const started = performance.now()
    while (this.#answers.length === 0 && !this.#isClosed) {
      const isLast = hasExited()
      if (this.#read()) await setImmediate()
      else if (isLast) break
      // The longer a case takes, the less a short delay matters.
      else await setTimeout(Math.min((performance.now() - started) / 20, LONGEST_PAUSE_MS))
    }
    return this.#answers.shift()
  }

  /** Reads what has come so far, up to the next answer, and returns whether there is one. */
  catchUp(): boolean {
    while (this.#answers.length === 0 && !this.#isClosed && this.#read());
    return this.#answers.length > 0
  }

  /** What has come since this was last called. */
  takeNotices(): Notices {
    const blocks = [...this.#printed]
      .sort(([a], [b]) => a - b)
      .map(([id, text]) => (id === 0 ? '' : `[computer ${id}]\n`) + toText(text).replace(/\n$/, ''))
    if (this.#printedLength > MOST_PRINTED) blocks.push(`(${this.#printedLength - MOST_PRINTED} more bytes left out)`)
    const notices = { printed: blocks.join('\n'), hits: this.#hits, crashes: this.#crashes }
    this.#printed = new Map()
    this.#printedLength = 0
    this.#hits = []
    this.#crashes = []
    return notices
  }

  close(): void {
    this.#isClosed = true
    fs.closeSync(this.#records)
    fs.closeSync(this.#commands)
  }

  /** Returns whether there was anything to read. */
  #read(): boolean {
    const length = fs.readSync(this.#records, chunk, 0, chunk.length, this.#position)
    this.#position += length
    const lines = chunk.toString('latin1', 0, length).split('\n')
    lines[0] = this.#partial + lines[0]
    this.#partial = lines.pop() ?? ''
    for (const line of lines) this.#take(parseRecord(line))
    // Unlike a pipe, a file does not hold back a writer that is faster than its reader.
    const unread = length === chunk.length ? fs.fstatSync(this.#records).size - this.#position : 0
    if (this.#printedLength + this.#partial.length + unread > SIZE_LIMIT)
      throw new ScriptError('broken', `the computer printed more than the limit of ${SIZE_LIMIT_TEXT}`)
    return length > 0
  }

  #take(record: ComputerReply | Notice): void {
    if (record.type === 'print') {
      const { computer = 0, text } = record
      const kept = text.slice(0, Math.max(MOST_PRINTED - this.#printedLength, 0))
      if (kept) this.#printed.set(computer, (this.#printed.get(computer) ?? '') + kept)
      this.#printedLength += text.length
    } else if (record.type === 'hits') for (const hit of record.hits) this.#hits.push(hit)
    else if (record.type === 'crash') this.#crashes.push(record)
    else this.#answers.push(record)
  }
}

function parseRecord(line: string): ComputerReply | Notice {
  try {
    return JSON.parse(line) as ComputerReply | Notice
  } catch {
    throw new ScriptError('broken', 'the emulator sent a record that cannot be read')
  }
}
