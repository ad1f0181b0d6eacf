import fs from 'node:fs'
import type { ReadStream } from 'node:tty'
import { ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import { isRawTerminal } from '../platform/posix/pty.ts'
import { loadPtyLibrary } from '../platform/pty.ts'
import { Output } from '../process/output.ts'
import type { Command } from '../process/spawn.ts'
import { settlesWithin } from '../time/deadline.ts'

interface PtyPair {
  master: ReadStream
  slave: ReadStream
  ptsName: string
}

/** A pseudo-terminal for one program, whose standard output and error stay pipes. */
export interface TtyInput {
  /** Whether the program has switched the terminal to raw mode. */
  isRaw: () => boolean
  /** The same command with this as its controlling terminal, and perhaps as its standard input. */
  attach: (command: Command, asStdin: boolean) => Command
  /** Call when the program has ended. Gives all that the terminal showed. */
  close: () => Promise<Buffer>
}

/** Loads the library, and gives a function that opens a terminal and types `text` and then ^D into it. */
export async function prepareTerminal(text: Buffer): Promise<() => TtyInput> {
  if (!platform.isUnix)
    throw new ScriptError('broken', 'ttyin needs a Unix terminal: use term, or put [unix] before the line')
  const { open } = (await loadPtyLibrary('ttyin')) as unknown as { open: (options: { encoding: null }) => PtyPair }
  return () => typeInto(open({ encoding: null }), text)
}

function typeInto({ master, slave, ptsName }: PtyPair, text: Buffer): TtyInput {
  // The library's own end would read the input. Ours only keeps the terminal alive between the program's uses of it.
  const holder = fs.openSync(ptsName, fs.constants.O_RDWR | fs.constants.O_NOCTTY)
  slave.destroy()
  // Reading ends with EIO once the other end is closed, which the library would throw.
  master.removeAllListeners('error')
  const shown = new Output(master, () => {})
  master.write(Buffer.concat([text, Buffer.from([4])]))
  let closing: Promise<Buffer> | undefined
  const close = async (): Promise<Buffer> => {
    fs.closeSync(holder)
    await settlesWithin(200, shown.closed)
    shown.stop()
    return shown.bytes()
  }
  return {
    // A session leader gains a controlling terminal by opening one.
    attach: (command, asStdin) => ({
      ...command,
      file: '/bin/sh',
      args: ['-c', asStdin ? 'exec "$@" <>"$0"' : ': <>"$0"; exec "$@"', ptsName, command.file, ...command.args],
    }),
    isRaw: () => isRawTerminal(ptsName) === true,
    close: () => (closing ??= close()),
  }
}
