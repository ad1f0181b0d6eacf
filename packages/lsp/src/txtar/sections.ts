import path from 'node:path'
import { allIncludes } from '@testscript/txtar'
import { ScriptText, type SectionLines } from './script.ts'

const FOLDER_VARIABLE = /^\$(?:(\w+)|\{(\w+)\})(?=\/|$)/
const PREVIEW_LINES = 20
const PREVIEW_BYTES = 2000

/** The files that a script starts with, as one of its lines would name them. */
export class SectionFiles {
  /** By a path such as `/WORK/a/b`. The script's own override those that it includes, and later ones override earlier. */
  readonly #byPath = new Map<string, SectionLines>()
  #cwd = '/WORK'

  constructor(script: ScriptText, line: number, root: string) {
    const { file, bytes, dialect } = script
    const included = [...allIncludes({ path: file, bytes }, dialect, root).values()].flatMap((source) =>
      source ? new ScriptText(source.path, source.bytes.toString(), dialect).sections : [],
    )
    for (const section of [...included, ...script.sections]) this.#byPath.set(this.#resolve(section.name), section)
    for (const { name, args } of dialect.pathBase === 'cwd' ? script.calls(line, /\bcd\b/) : [])
      if (name?.text === 'cd' && args[0]) this.#cwd = this.#resolve(args[0].text)
  }

  /** The section that a word names or, for a folder, all that lie in it. */
  find(word: string): SectionLines[] {
    if (word === '') return []
    const wanted = this.#resolve(word)
    const section = this.#byPath.get(wanted)
    return section
      ? [section]
      : [...this.#byPath].flatMap(([file, each]) => (file.startsWith(`${wanted}/`) ? each : []))
  }

  /** Each section by the word that names it from the current directory. */
  get files(): Map<string, SectionLines> {
    return new Map([...this.#byPath].map(([file, section]) => [this.#wordFor(file), section]))
  }

  get folders(): string[] {
    const folders = new Set<string>()
    for (const file of this.#byPath.keys())
      for (let at = path.posix.dirname(file); at.lastIndexOf('/') > 0; at = path.posix.dirname(at)) folders.add(at)
    return [...folders].filter((folder) => folder !== this.#cwd).map((folder) => this.#wordFor(folder))
  }

  #resolve(word: string): string {
    const rooted = word.replace(FOLDER_VARIABLE, '/$1$2')
    return path.posix.resolve(this.#cwd, rooted)
  }

  #wordFor(file: string): string {
    return file.startsWith(`${this.#cwd}/`) ? file.slice(this.#cwd.length + 1) : `$${file.slice(1)}`
  }
}

/** The start of a section's content. */
export function previewOf({ data }: SectionLines): string {
  const whole = data.toString('utf8', 0, PREVIEW_BYTES).replace(/\n$/, '').split('\n')
  const isCut = whole.length > PREVIEW_LINES || data.length > PREVIEW_BYTES
  return [...whole.slice(0, PREVIEW_LINES), ...(isCut ? ['…'] : [])].join('\n')
}
