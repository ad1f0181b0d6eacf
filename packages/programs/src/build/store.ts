import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { shippedFile, statOf } from '@testscript/runtime/files'
import type { Recipe } from '../plan.ts'

/** Past this many files the directory is emptied. Anything in it can be made again. */
const MOST_FILES = 20_000

function digest(value: unknown): string {
  return hash('sha1', JSON.stringify(value), 'hex')
}

/** Keeps the results of pure functions on disk, each under a digest of all its arguments, so that none can be stale. */
export class Store {
  readonly #directory: string
  readonly #versions: unknown[]
  #isPruned = false

  constructor({ cache, toolchain }: Recipe) {
    this.#directory = cache
    const compilers = [toolchain, shippedFile('dist/compiler.cjs')]
    this.#versions = [process.version, ...compilers.map((file) => statOf(file)?.ctimeMs)]
  }

  /** An error is never kept. */
  remember<T>(key: unknown[], compute: () => T): T {
    const file = path.join(this.#directory, digest([this.#versions, key]))
    try {
      return JSON.parse(fs.readFileSync(file, 'utf8')) as T
    } catch {
      const result = compute()
      this.#save(file, JSON.stringify(result))
      return result
    }
  }

  #save(file: string, text: string): void {
    try {
      if (!this.#isPruned) {
        this.#isPruned = true
        fs.mkdirSync(this.#directory, { recursive: true })
        const names = fs.readdirSync(this.#directory)
        if (names.length > MOST_FILES) for (const name of names) fs.rmSync(path.join(this.#directory, name))
      }
      fs.writeFileSync(file, text)
    } catch {
      // If it cannot be saved, the next build is slower, but still right.
    }
  }
}
