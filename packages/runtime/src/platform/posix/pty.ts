import fs from 'node:fs'
import os from 'node:os'
import { setImmediate } from 'node:timers/promises'
import tty from 'node:tty'
import type * as NodePty from '@lydell/node-pty'
import { codeOf } from '../../errors.ts'
import { askTool, type Ending } from '../../process/spawn.ts'
import { type Activity, definedVariables, loadPtyLibrary, type OpenPty, type Pty } from '../pty.ts'

/** Gives a function that tells what the program `pid`, on the terminal `device`, is doing. */
type Probe = (pid: number, device: string) => () => Activity | undefined

/** What node-pty has on POSIX systems, beyond its declared types. */
interface UnixPty extends NodePty.IPty {
  fd: number
  ptsName: string
  setEncoding: (encoding: string) => void
  destroy: () => void
}

export async function loadPty(probe: Probe = () => () => undefined): Promise<OpenPty> {
  const library = await loadPtyLibrary('term')
  return ({ file, args, cwd, env }, { columns, rows }, onOutput) => {
    return attach(
      library.spawn(file, args, { cwd, env: definedVariables(env), cols: columns, rows }) as UnixPty,
      probe,
      onOutput,
    )
  }
}

export function isRawTerminal(device: string): boolean | undefined {
  return askTool('stty', [process.platform === 'linux' ? '-F' : '-f', device, '-a'])?.includes('-icanon')
}

/** More than a terminal holds. A program may write for ever, so a flush must stop somewhere. */
const MOST_FLUSHED = 128 * 1024
const scratch = Buffer.allocUnsafeSlow(MOST_FLUSHED)

function attach(pty: UnixPty, probe: Probe, onOutput: (bytes: Buffer) => void): Pty {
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
    // The library's own `write` would block this process for as long as the terminal is full:
    // https://github.com/microsoft/node-pty/pull/831
    write: (bytes) => transfer(() => fs.writeSync(fd, bytes)),
    resize: ({ columns, rows }) => isOpen && pty.resize(columns, rows),
    hasUnreadInput: () => queue.isReadable(),
    isRaw: () => isRawTerminal(ptsName),
    activity: probe(pid, ptsName),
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
