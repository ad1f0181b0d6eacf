import fs from 'node:fs'
import os from 'node:os'
import { setImmediate } from 'node:timers/promises'
import tty from 'node:tty'
import type * as NodePty from '@lydell/node-pty'
import { codeOf, messageOf, ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import { askTool, type Command, type Ending } from '../process/spawn.ts'
import { type Activity, activityProbe } from './activity.ts'
import type { Size } from './size.ts'

/** A program on a pseudo-terminal. The methods that give evidence return `undefined` where the system has none. */
export interface Pty {
  pid: number
  /** Settles when the program has ended, and all that it wrote has been handed over. */
  ended: Promise<Ending>
  /** Returns how many bytes the terminal had room for. */
  write: (bytes: Uint8Array) => number
  resize: (size: Size) => void
  /** Hands over at once what the program has written so far. */
  flush: () => void
  /** Whether there is input that the program could read, and has not. */
  hasUnreadInput: () => Promise<boolean | undefined>
  /** Whether keys reach the program one by one, rather than as edited lines. It costs a process. */
  isRaw: () => boolean | undefined
  activity: () => Activity | undefined
}

export type OpenPty = (command: Command, size: Size, onOutput: (bytes: Buffer) => void) => Pty

/** What node-pty has on POSIX systems, beyond its declared types. */
interface UnixPty extends NodePty.IPty {
  fd: number
  ptsName: string
  setEncoding: (encoding: string) => void
  destroy: () => void
}

/** `command` is the one that needs the library, for the message if there is none. */
export async function loadPtyLibrary(command: string): Promise<typeof NodePty> {
  try {
    const library = await import('@lydell/node-pty')
    return library.default ?? library
  } catch (error) {
    const reason = messageOf(error).split(/\n| imported from /)[0]
    const advice = 'run "npm install --save-dev --include=optional @lydell/node-pty"'
    throw new ScriptError('setup', `${command} needs a pseudo-terminal: ${advice}\n${reason}`)
  }
}

export async function loadPty(): Promise<OpenPty> {
  const library = await loadPtyLibrary('term')
  return ({ file, args, cwd, env }, { columns, rows }, onOutput) => {
    const defined = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined))
    return attach(library.spawn(file, args, { cwd, env: defined, cols: columns, rows }) as UnixPty, onOutput)
  }
}

export function isRawTerminal(device: string): boolean | undefined {
  return askTool('stty', [platform.name === 'linux' ? '-F' : '-f', device, '-a'])?.includes('-icanon')
}

/** More than a terminal holds. A program may write for ever, so a flush must stop somewhere. */
const MOST_FLUSHED = 128 * 1024
const scratch = Buffer.allocUnsafeSlow(MOST_FLUSHED)

function attach(pty: UnixPty, onOutput: (bytes: Buffer) => void): Pty {
  const { pid, fd, ptsName } = pty
  // While we hold the program's end too, its exit cannot close the terminal with output still unread.
  const queue = new InputQueue(fs.openSync(ptsName, fs.constants.O_RDONLY | fs.constants.O_NOCTTY))
  // The library would wait 200 ms after the exit for the terminal to close.
  Object.assign(pty, { _emittedClose: true })
  // Only when it is started for UTF-8 does the terminal erase whole characters. But a flush needs the bytes.
  pty.setEncoding('latin1')
  pty.onData((text) => onOutput(Buffer.from(text, 'latin1')))
  let isOpen = true
  const transfer = (call: () => number): number => {
    try {
      return isOpen ? call() : 0
    } catch {
      // The terminal is empty or full, or has been hung up.
      return 0
    }
  }
  const flush = (): void => {
    let filled = 0
    for (let count; (count = transfer(() => fs.readSync(fd, scratch, filled, MOST_FLUSHED - filled, null)));)
      filled += count
    if (filled > 0) onOutput(Buffer.from(scratch.subarray(0, filled)))
  }
  const ended = new Promise<Ending>((resolve) =>
    pty.onExit(({ exitCode, signal }) => {
      flush()
      isOpen = false
      queue.close()
      // Its `destroy` would also signal the process's id, which is free by now.
      Object.assign(pty, { kill: () => {} }).destroy()
      const name = Object.entries(os.constants.signals).find(([, number]) => number === signal)?.[0]
      resolve(name ? { signal: name as NodeJS.Signals } : { code: signal ? 128 + signal : exitCode })
    }),
  )
  return {
    pid,
    ended,
    flush,
    // The library's own `write` would block this process for as long as the terminal is full.
    write: (bytes) => transfer(() => fs.writeSync(fd, bytes)),
    resize: ({ columns, rows }) => isOpen && pty.resize(columns, rows),
    hasUnreadInput: () => queue.isReadable(),
    isRaw: () => isRawTerminal(ptsName),
    activity: activityProbe(pid, ptsName),
  }
}

/** Polls the program's end of a terminal. It reads into an empty buffer, which takes nothing and fails if there is input. */
class InputQueue extends tty.ReadStream {
  readonly #fd: number
  #refusals = 0

  constructor(fd: number) {
    super(fd, { onread: { buffer: Buffer.alloc(0), callback: () => false }, manualStart: true } as object)
    this.#fd = fd
    this.on('error', () => {})
  }

  async isReadable(): Promise<boolean | undefined> {
    if (this.destroyed) return undefined
    const before = this.#refusals
    this.resume()
    // The event loop polls at least once between two of these.
    await setImmediate()
    await setImmediate()
    this.pause()
    return this.#refusals > before
  }

  override destroy(error?: Error): this {
    if (codeOf(error) !== 'ENOBUFS') return super.destroy(error)
    this.#refusals++
    return this.pause()
  }

  close(): void {
    this.destroy()
    // The stream opened the terminal anew, and closes only that.
    fs.closeSync(this.#fd)
  }
}
