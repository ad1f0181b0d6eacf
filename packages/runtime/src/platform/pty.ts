import type * as NodePty from '@lydell/node-pty'
import { messageOf, ScriptError } from '../errors.ts'
import type { Command, Ending } from '../process/spawn.ts'
import type { Size } from '../terminal/size.ts'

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

/** What the processes on a terminal were doing at one moment. */
export interface Activity {
  /** One of them computes, or waits only for the disk or for us to read its output. */
  isBusy: boolean
  /**
   * Whether one of them waits for the terminal. With epoll it is only `perhaps` if something else may wake the process
   * too, since libuv leaves a file registered after it has stopped reading it.
   */
  reads: 'yes' | 'perhaps' | 'no'
  /** At most this many milliseconds remain until one of them wakes by itself. */
  timer: number
  /** Milliseconds of processor time so far. */
  cpu: number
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

export function definedVariables(env: Command['env']): Command['env'] {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined))
}
