import path from 'node:path'
import { realPathOf, statOf, withSlashes } from '@testscript/runtime/files'
import picomatch from 'picomatch'

/** Whether `file` is `folder` or lies in it. Both are as `withSlashes` gives them. */
export function isUnder(folder: string, file: string): boolean {
  return `${file}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
}

/** The path, and the one that it leads to if that is another. A change is reported under either. */
export function withTarget(file: string): string[] {
  return [...new Set([withSlashes(file), withSlashes(realPathOf(file))])]
}

interface Pattern {
  /** The part that has no wildcard. */
  bases: string[]
  matches: (file: string) => boolean
}

/** The files that the `inputs` option or a script's `INPUTS` headers stand for. */
export class DeclaredInputs {
  /** The entries that name something that is not there: a typing error, a remark, or a file that was just removed. */
  readonly missing: string[]
  readonly #included: Pattern[]
  readonly #excluded: Pattern[]

  constructor(globs: string[], root: string) {
    const included = globs.filter((glob) => !glob.startsWith('!'))
    this.#included = included.map((glob) => toPattern(glob, root))
    this.#excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => toPattern(glob.slice(1), root))
    this.missing = included.filter((_, index) => !this.#included[index]?.bases.some((base) => statOf(base)))
  }

  /** The files and folders that must be watched. */
  get bases(): string[] {
    return this.#included.flatMap(({ bases }) => bases)
  }

  /** Whether an entry takes in `file`. Git reports a change in a submodule as one to its folder, so that counts too. */
  names(file: string): boolean {
    return (
      this.#included.some(({ bases, matches }) => matches(file) || bases.some((base) => isUnder(file, base))) &&
      !this.#excludes(file)
    )
  }

  /** Whether a change to `file` counts. If the list only excludes, or names something missing, any file not excluded does. */
  covers(file: string): boolean {
    const isOpen = this.missing.length > 0 || (this.#included.length === 0 && this.#excluded.length > 0)
    return isOpen ? !this.#excludes(file) : this.names(file)
  }

  #excludes(file: string): boolean {
    return this.#excluded.some(({ matches }) => matches(file))
  }
}

function toPattern(entry: string, root: string): Pattern {
  // A name such as `[id].txt` may be meant as it stands.
  const { base, glob } = statOf(path.resolve(root, entry))
    ? { base: entry, glob: '' }
    : picomatch.scan(withSlashes(entry))
  const bases = withTarget(path.resolve(root, base))
  // A folder stands for all that is in it.
  const rest = glob.replace(/\/$/, '')
  const matchesRest = rest ? picomatch([rest, `${rest}/**`], { dot: true }) : (): boolean => true
  const matches = (file: string): boolean =>
    bases.some((each) => isUnder(each, file) && matchesRest(path.posix.relative(each, file)))
  return { bases, matches }
}
