import path from 'node:path'
import { quoteRegExp, readRegularFile, statOf } from '@testscript/runtime'
import type { Settings } from '../options/settings.ts'

/** A larger file that a script names is data, not something that starts programs. */
const LARGEST_HELPER = 1024 * 1024

/** What the text of one file refers to. */
interface Mentions {
  programs: string[]
  /** Files and folders of the project, whether they exist or not. */
  paths: string[]
}

/**
 * Tells, without running anything, which files a script may depend on. It goes by names in the text: a script reaches a
 * program that it names, that a file it names names, and so on. A script that names none plainly cannot.
 */
export class Reach {
  readonly #settings: Settings
  readonly #names: RegExp
  readonly #mentions = new Map<string, Mentions>()
  /** The files that each registered program is made from. */
  inputs: Map<string, string[]> = new Map()

  constructor(settings: Settings) {
    this.#settings = settings
    const names = Object.keys(settings.bin).map(quoteRegExp).join('|') || '(?!)'
    this.#names = new RegExp(`(?<![\\w-])(?:${names})(?![\\w-])`, 'g')
  }

  /** Call when a file has changed. */
  forget(file: string): void {
    this.#mentions.delete(file)
  }

  /** The programs that `changed` goes into, and those that may start one of them. */
  programsAffectedBy(changed: string): Set<string> {
    const affected = new Set([...this.inputs].filter(([, files]) => files.includes(changed)).map(([name]) => name))
    for (const callee of affected) {
      for (const [name, files] of this.inputs) {
        if (!affected.has(name) && files.some((file) => this.#read(file, 'program').programs.includes(callee)))
          affected.add(name)
      }
    }
    return affected
  }

  /** Whether the script may start one of `programs`, or names `file` or a folder that holds it. */
  touches(script: string, programs: ReadonlySet<string>, file: string | undefined): boolean {
    const { setup } = this.#settings
    const visited = new Set(setup === undefined ? [script] : [script, setup])
    for (const each of visited) {
      const mentions = this.#read(each, each === script ? 'script' : 'helper')
      if (mentions.programs.some((name) => programs.has(name))) return true
      for (const named of mentions.paths) {
        if (file !== undefined && `${file}/`.startsWith(`${named}/`)) return true
        visited.add(named)
      }
    }
    return false
  }

  #read(file: string, role: 'script' | 'helper' | 'program'): Mentions {
    let mentions = this.#mentions.get(file)
    if (!mentions) this.#mentions.set(file, (mentions = this.#scan(file, role)))
    return mentions
  }

  #scan(file: string, role: 'script' | 'helper' | 'program'): Mentions {
    const { root, env } = this.#settings
    const stats = statOf(file)
    if (!stats?.isFile() || (role === 'helper' && stats.size > LARGEST_HELPER)) return { programs: [], paths: [] }
    let text: string
    try {
      text = readRegularFile(file).toString()
    } catch {
      return { programs: Object.keys(this.#settings.bin), paths: [] }
    }
    // A module starts no program unless it has the means, whatever words it holds.
    if (role === 'program' && /\.[cm]?[jt]sx?$|\.json$/.test(file) && !/child_process|exec|spawn|\bzx\b/.test(text))
      text = ''
    for (const [name, value] of Object.entries(env)) if (text.includes(name)) text += `\n${value}`
    const programs = [...new Set(text.match(this.#names))]
    if (role === 'program') return { programs, paths: [] }

    // A .txtar script starts in a directory of its own, and sees the project only through two variables.
    const isSandboxed = role === 'script' && !file.endsWith('.sh') && !text.startsWith('#!')
    const words = isSandboxed ? /(?<=\$\{?(?:PROJECT_ROOT|SCRIPT_DIR)\}?\/)[^\s'"#]+/g : /[\p{L}\p{N}_./@+-]+/gu
    const relative = [...new Set(text.match(words))].filter((word) => isSandboxed || /\w[./]\w|^\.*\/\w/.test(word))
    const paths = relative.flatMap((word) =>
      [root, path.dirname(file)].map((base) => path.join(base, word).replace(/\/$/, '')),
    )
    return { programs, paths: [...new Set(paths)].filter((each) => each.startsWith(`${root}/`)) }
  }
}
