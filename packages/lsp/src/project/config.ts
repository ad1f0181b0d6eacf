import { fork } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { shippedFile } from '@testscript/runtime/files'
import type { ConfigDescription } from './description.ts'
import { Project } from './project.ts'

const LOAD_LIMIT_SECONDS = 60
const POLL_MS = 500

export interface Loaded {
  projects: Project[]
  error?: string
}

/** A config file, which is loaded again whenever it, or a file that it needs, changes. */
export class Config {
  loaded: Promise<Loaded>
  readonly #file: string
  readonly #onChange: () => void
  readonly #watched = new Set<string>()
  #cancel = new AbortController()
  #lastGood: Project[] = []

  constructor(file: string, onChange: () => void) {
    this.#file = file
    this.#onChange = onChange
    this.#watch([file])
    this.loaded = this.#load()
    process.once('exit', () => this.#cancel.abort())
  }

  /** Call when any file was saved. What a config that does not load needs is not known, so it may be that file. */
  async retryIfBroken(): Promise<void> {
    const { loaded } = this
    if ((await loaded).error !== undefined && loaded === this.loaded) this.#reload()
  }

  #reload(): void {
    this.#cancel.abort()
    this.#cancel = new AbortController()
    this.loaded = this.#load()
    this.#onChange()
  }

  async #load(): Promise<Loaded> {
    const { signal } = this.#cancel
    const { projects, files, error } = await describe(this.#file, signal)
    if (signal.aborted) return this.loaded
    this.#watch(files)
    if (error !== undefined) return { projects: this.#lastGood, error: stripVTControlCharacters(error) }
    this.#lastGood = await Promise.all(projects.map((each) => Project.create(each)))
    return { projects: this.#lastGood }
  }

  /** Polling works in every editor, and also for a file that is missing, or that is replaced when it is saved. */
  #watch(files: string[]): void {
    for (const file of files.map((each) => path.resolve(each))) {
      if (this.#watched.has(file) || file.split(path.sep).includes('node_modules')) continue
      this.#watched.add(file)
      fs.watchFile(file, { interval: POLL_MS, persistent: false }, (now, before) => {
        if (now.mtimeMs !== before.mtimeMs) this.#reload()
      })
    }
  }
}

function describe(file: string, signal: AbortSignal): Promise<ConfigDescription> {
  return new Promise((resolve) => {
    const fail = (error: string): void => resolve({ projects: [], files: [], error })
    const child = fork(shippedFile('dist/describe-config.js'), [file], {
      cwd: path.dirname(file),
      env: { NODE_ENV: 'test', ...process.env, VITEST: 'true' },
      execArgv: [],
      // Standard input and output belong to the protocol.
      stdio: ['ignore', 2, 2, 'ipc'],
      serialization: 'advanced',
      timeout: LOAD_LIMIT_SECONDS * 1000,
      killSignal: 'SIGKILL',
      signal,
    })
    child.on('message', (description: ConfigDescription) => resolve(description))
    child.on('error', (error) => fail(error.message))
    child.on('close', (code, ending) =>
      fail(
        child.killed
          ? `it took more than ${LOAD_LIMIT_SECONDS} s`
          : `the process that loaded it ended with ${ending ?? `status ${code}`}; see the language server's log`,
      ),
    )
  })
}
