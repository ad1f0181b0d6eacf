import fs from 'node:fs'
import type net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { PipePool } from '../process/pipes.ts'
import { spawnDetached } from '../process/spawn.ts'
import { shippedFile } from '../shipped.ts'
import { Ledger } from './ledger.ts'
import { ProcessTags } from './process-tag.ts'

/**
 * Waits for the end of its input, which comes when this process dies in whatever way, and then cleans up. A shell
 * does the waiting, since it starts in a millisecond; Node is needed only if the ledger says that a case was cut off.
 * The part that matters is orphaned at once, so that killing a whole tree of processes does not take it along.
 * The ledger is opened at once too, since whoever kills this process may remove its temporary files straight after.
 */
const GUARDIAN = `
exec 3<&0 4<"$1/ledger"
( { read -r _ <&3; if [ -s /dev/fd/4 ]; then exec "$2" "$3" "$1" <&4; else exec rm -rf "$1"; fi; } & )
read -r _
`

/** What all the cases of one process share: a private temporary directory, and a guardian who outlives the process. */
class Session {
  readonly directory: string
  readonly ledger: Ledger
  readonly tags: ProcessTags
  /** Outside Linux, `/dev/stdout` opens whatever the stream is, and FIFOs do not reliably report their end. */
  readonly pipes: PipePool | undefined
  #count = 0

  constructor() {
    if (process.platform === 'win32') throw new Error(WINDOWS_MESSAGE)
    this.directory = makeTemporaryDirectory('testscript-')
    this.ledger = new Ledger(this.directory)
    this.pipes = process.platform === 'linux' ? new PipePool(this.directory) : undefined
    const args = [
      '-c',
      GUARDIAN,
      'testscript-guardian',
      this.directory,
      process.execPath,
      shippedFile('dist/reaper.js'),
    ]
    const command = { file: '/bin/sh', args, cwd: '/', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } }
    const { child } = spawnDetached(command, ['pipe', 'ignore', 'ignore'])
    child.unref()
    ;(child.stdin as net.Socket | null)?.unref()
    this.tags = new ProcessTags(this.directory)
    this.tags.enable()
    // A worker whose Vitest was killed would otherwise live on, and its scripts with it.
    if (process.connected) process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  }

  /** A new, empty directory that goes when the session does, if not before. */
  makeDirectory(): string {
    const directory = path.join(this.directory, String(++this.#count))
    fs.mkdirSync(directory)
    return directory
  }
}

export const WINDOWS_MESSAGE = 'vitest-testscript runs on Linux and macOS. On Windows, run it inside WSL.'

export function makeTemporaryDirectory(prefix: string): string {
  return fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), prefix))
}

let current: Session | undefined

/** There is one for each process, since it is the process's death that it guards against. */
export function session(): Session {
  return (current ??= new Session())
}
