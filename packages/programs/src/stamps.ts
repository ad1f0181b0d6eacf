import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '@testscript/runtime'

/**
 * The questions that a build asks of the disk. It stays good while each has the answer that it had.
 *
 * - `text`: what one of the project's files holds. No clock can miss an edit to it.
 * - `stat`: whether a dependency's file was touched. There are too many to read.
 * - `link`: where a path leads, if anywhere.
 * - `near`: which files an import of this path could mean.
 * - `list`: which sources and folders a directory holds.
 */
export type Question = 'text' | 'stat' | 'link' | 'near' | 'list'
export type Answers = [question: Question, file: string, answer: string][]

/** Asks the questions, and remembers what was answered. */
export class Stamps {
  readonly #answers = new Map<string, Answers[number]>()
  readonly #listings = new Map<string, fs.Dirent[]>()

  static stillHold(answers: Answers): boolean {
    const now = new Stamps()
    return answers.every(([question, file, answer]) => now.#ask(question, file) === answer)
  }

  get answers(): Answers {
    return [...this.#answers.values()]
  }

  /** The first answer is the one that is kept, so a change in the middle of a build shows afterwards. */
  note(question: Question, file: string, answer?: string): string {
    const key = `${question} ${file}`
    const known = this.#answers.get(key) ?? [question, file, answer ?? this.#ask(question, file)]
    this.#answers.set(key, known)
    return known[2]
  }

  /** Reads a file, and notes the very text that was read. */
  read(file: string): string {
    const bytes = fs.readFileSync(file)
    this.note('text', file, digest(bytes))
    return bytes.toString()
  }

  /** The sources and folders in a directory. A folder's name ends in a slash. */
  list(directory: string): string[] {
    return this.note('list', directory).split('\0').filter(Boolean)
  }

  #ask(question: Question, file: string): string {
    if (question === 'list') {
      const names = this.#listing(file).map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
      return names.filter((name) => /(\.[cm]?[jt]sx?|\/)$/.test(name)).join('\0')
    }
    if (question === 'near') {
      const stem = path.basename(file).replace(/\.[cm]?[jt]sx?$/, '')
      return [...this.#named(path.dirname(file), stem), ...this.#named(file, 'index')].join('\0')
    }
    const stats = statOf(file)
    if (!stats) return ''
    if (question === 'link') return fs.realpathSync.native(file)
    if (question === 'stat') return [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join()
    try {
      return digest(fs.readFileSync(file))
    } catch {
      return 'unreadable'
    }
  }

  #named(directory: string, stem: string): string[] {
    return this.#listing(directory)
      .filter(({ name }) => name.startsWith(stem) && /^(\.([cm]?[jt]sx?|json|node))?$/.test(name.slice(stem.length)))
      .map((entry) => (entry.isSymbolicLink() ? this.#ask('link', path.join(directory, entry.name)) : entry.name))
  }

  #listing(directory: string): fs.Dirent[] {
    let entries = this.#listings.get(directory)
    if (!entries) {
      try {
        entries = statOf(directory)?.isDirectory() ? fs.readdirSync(directory, { withFileTypes: true }) : []
      } catch {
        entries = []
      }
      this.#listings.set(directory, entries)
    }
    return entries
  }
}

export function digest(content: string | Buffer): string {
  return hash('sha1', content, 'hex')
}
