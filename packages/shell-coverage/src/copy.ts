import fs from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { codeOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { quoteRegExp } from '@testscript/runtime/text'
import type { CoveragePlan } from './plan.ts'

const MOST_ENTRIES = 100_000
const MOST_BYTES = 2 ** 30

/** A copy of the project in which the shell files are the instrumented ones. */
export class ProjectCopy {
  readonly root: string
  readonly #plan: CoveragePlan
  readonly #original: RegExp
  readonly #leftOut: Set<string>
  #entries = 0
  #bytes = 0

  /** The copy has the project's own name, within `parent`. */
  constructor(plan: CoveragePlan, parent: string) {
    this.root = path.join(parent, path.basename(plan.root))
    this.#plan = plan
    const spellings = [plan.root, plan.root.replaceAll(path.sep, '/')].map(quoteRegExp).join('|')
    this.#original = new RegExp(`(?<![\\w.-])(?:${spellings})(?![\\w.-])`, 'g')
    this.#leftOut = new Set([plan.reports, parent, os.tmpdir()].map((folder) => path.resolve(folder)))
  }

  /** Makes each path in `text` that leads into the project lead into the copy. */
  relocate(text: string): string {
    return text.replace(this.#original, () => this.root)
  }

  /** Rejects if the project is too large. */
  write(): Promise<void> {
    return this.#copyFolder(this.#plan.root, this.root, false)
  }

  /** The folders within `node_modules`, or within a build cache, are large and can be made again, so they are linked. */
  async #copyFolder(from: string, to: string, linksFolders: boolean): Promise<void> {
    await fs.mkdir(to)
    for (const entry of await fs.readdir(from, { withFileTypes: true })) {
      const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)]
      if (this.#leftOut.has(source)) continue
      try {
        if (entry.isSymbolicLink()) await this.#copyLink(source, target)
        // A file of this name would make Git take the copy for the work tree of the real repository.
        else if (entry.isFile() && entry.name !== '.git') await this.#copyFile(source, target)
        else if (entry.isDirectory()) await this.#addFolder(source, target, linksFolders)
      } catch (error) {
        // Other tests may be removing files. What cannot be read now could not be read by a test either.
        if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'EACCES') throw error
      }
      if (++this.#entries > MOST_ENTRIES || this.#bytes > MOST_BYTES)
        throw new Error(`the project has more than ${MOST_ENTRIES} files or 1 GiB outside node_modules and .git`)
    }
  }

  async #addFolder(source: string, target: string, isLinked: boolean): Promise<void> {
    const name = path.basename(source)
    if (name === 'objects' && path.basename(path.dirname(source)) === '.git') {
      // Git reads an alternate store of objects, and never writes to it.
      await fs.mkdir(path.join(target, 'info'), { recursive: true })
      await fs.writeFile(path.join(target, 'info', 'alternates'), `${source}\n`)
    } else if (!isLinked) {
      await this.#copyFolder(
        source,
        target,
        name === 'node_modules' || Boolean(statOf(path.join(source, 'CACHEDIR.TAG'))),
      )
    } else if (/^(@|\.bin$)/.test(name)) {
      // These hold the links to a workspace's own packages, which must lead into the copy.
      await this.#copyFolder(source, target, true)
    } else if (!/^\.(cache|vite)/.test(name)) {
      await fs.symlink(source, target, 'junction')
    }
  }

  async #copyLink(source: string, target: string): Promise<void> {
    const text = await fs.readlink(source)
    const destination = path.resolve(path.dirname(source), text)
    const relocated = this.relocate(destination)
    await fs.symlink(relocated !== destination && !path.isAbsolute(text) ? text : relocated, target)
  }

  async #copyFile(source: string, target: string): Promise<void> {
    const { mode, size, atime, mtime } = await fs.stat(source)
    this.#bytes += size
    if (this.#bytes > MOST_BYTES) return
    const code = this.#plan.files[source]
    if (code === undefined) await fs.copyFile(source, target, fs.constants.COPYFILE_FICLONE)
    else await fs.writeFile(target, code, { encoding: 'latin1', mode })
    // Tools such as make go by these.
    await fs.utimes(target, atime, mtime)
  }
}
