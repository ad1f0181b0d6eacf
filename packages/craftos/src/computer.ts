import fs from 'node:fs'
import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import { describeEnding, type Job, Scope } from '@testscript/runtime/process'
import { excerpt } from '@testscript/runtime/text'
import { formatDuration } from '@testscript/runtime/time'
import { luaLiteral, type LuaValue } from './bytes.ts'
import { checkRom, computerFlags, configure, diskOf, luaFile } from './emulator.ts'
import { Link, type Notices } from './link.ts'
import type { Mount } from './mounts.ts'
import type { ComputerReply } from './records.ts'

/** The status with which lua/host/run-tests.lua ends when it finds itself run a second time. */
const REBOOTED = 75

/** `serverMode` takes away `mounter` and `config`. Our own limits replace `abortTimeout`, which `pcall` catches. */
const SANDBOX = { configReadOnly: true, serverMode: true, abortTimeout: 0 }

export interface ComputerPlan {
  emulator: string
  mounts: Mount[]
  /** For lua/host/boot.lua, on every computer. */
  settings: LuaValue
  /** For lua/host/run-tests.lua. */
  job: Record<string, LuaValue>
  keep: boolean
}

/** One request to a computer. */
export interface ComputerRequest {
  command?: string
  /** Completes "the emulator was killed …". */
  when: string
  /** Milliseconds; 0 for no limit. */
  watchdog: number
  signal: AbortSignal
}

/** One process of the emulator, with a fresh save directory. */
export class Computer {
  /** The computer's own disk. */
  readonly disk: string
  readonly #scope: Scope
  readonly #link: Link
  readonly #job: Job
  #closed: Promise<void> | undefined

  constructor({ emulator, mounts, settings, job, keep }: ComputerPlan) {
    this.#scope = new Scope({ timeout: 0, keep })
    try {
      const [save, link] = [this.#scope.mkdir('save'), this.#scope.mkdir('link')]
      this.disk = diskOf(save)
      configure(save, SANDBOX)
      fs.writeFileSync(path.join(link, 'settings.lua'), `return ${luaLiteral(settings)}`)
      fs.writeFileSync(path.join(link, 'job.lua'), `return ${luaLiteral(job)}`)
      const flags = [...computerFlags(save, mounts), '--mount-rw', `/.testscript/link=${link}`]
      const args = ['--headless', ...flags, '--script', luaFile('host/boot.lua')]
      const env = { ...process.env, SDL_AUDIODRIVER: 'dummy', TMPDIR: this.#scope.mkdir('tmp') }
      this.#link = new Link(link)
      this.#job = this.#scope.start({ file: emulator, args, cwd: save, env }, { discardStdout: true, linger: 200 })
    } catch (error) {
      void this.#scope.close()
      throw error
    }
  }

  /** Waits for the next answer under the watchdog. If none comes, the computer is closed, and the error says why. */
  async ask({ command, when, watchdog, signal }: ComputerRequest): Promise<ComputerReply> {
    const scope = this.#scope
    const cancel = (): void => scope.abort(signal.reason)
    const deadline = scope.limitTime(watchdog, () => {
      try {
        // If this process was the one held up, the answer has been written already.
        if (this.#link.catchUp()) return
        const message = `watchdog: the emulator was killed after ${formatDuration(watchdog)} ${when}`
        scope.abort(new ScriptError('timeout', `${message}\nTo allow more, raise the option craftos.watchdog.`))
      } catch (error) {
        scope.abort(error)
      }
    })
    signal.addEventListener('abort', cancel)
    try {
      signal.throwIfAborted()
      if (command !== undefined) this.#link.send(command)
      const answer = await scope.race(this.#link.receive(() => this.#job.ending !== undefined))
      if (answer) return answer
      throw await scope.race(this.#explainExit(when))
    } catch (error) {
      await this.close()
      throw error
    } finally {
      deadline.stop()
      signal.removeEventListener('abort', cancel)
    }
  }

  takeNotices(): Notices {
    return this.#link.takeNotices()
  }

  get isClosed(): boolean {
    return this.#closed !== undefined
  }

  close(): Promise<void> {
    // The link goes first, since Windows may not remove a folder while a file in it is open.
    if (!this.#closed) this.#link.close()
    return (this.#closed ??= this.#scope.close())
  }

  /** The exit status proves nothing: it is 0 when a test shuts the computer down, and when the ROM is missing. */
  async #explainExit(when: string): Promise<ScriptError> {
    const ending = await this.#job.done
    const stderr = excerpt(this.#job.stderr.bytes()).trim()
    checkRom(stderr)
    const what = ending.code === REBOOTED ? 'the computer rebooted' : `the emulator ${describeEnding(ending)}`
    const hint = ending.code === 0 && !stderr ? '; was os.shutdown called?' : ''
    return new ScriptError('broken', `${what} ${when}${hint}\n${stderr}`.trim())
  }
}
