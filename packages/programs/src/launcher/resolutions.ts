import { interceptWarnings } from '../warnings.ts'
import { disk, saveAtExit } from './builtins.ts'

/**
 * What Node's resolver has answered in earlier runs of the program. It lasts for one run of the tests, and holds only
 * imports between files that were there before that began. So nothing that a script makes or changes is ever in it.
 */
export class Resolutions {
  readonly #file: string
  readonly #planFile: string
  readonly #answers: Map<string, unknown>
  #since: number | undefined
  #isSaving = false

  constructor(file: string, planFile: string) {
    this.#file = file
    this.#planFile = planFile
    const saved = disk.existsSync(file) ? disk.readFileSync(file, 'utf8') : '[]'
    this.#answers = new Map(JSON.parse(saved) as [string, unknown][])
  }

  /** `filesOf` gives the importer and the file that it imports. One of Node's own modules has none. */
  remember<T>(key: string, resolve: () => T, filesOf: (answer: T) => (string | undefined)[]): T {
    const known = this.#answers.get(key)
    if (known) return known as T
    // Node must resolve again whatever it warns of, so that every run prints the warning.
    let hasWarned = false
    const answer = interceptWarnings(resolve, (emit) => {
      hasWarned = true
      emit()
    })
    if (!hasWarned && filesOf(answer).every((file) => this.#isOld(file))) this.#add(key, answer)
    return answer
  }

  #isOld(file: string | undefined): boolean {
    const changed = (each: string): number | undefined => disk.statSync(each, { throwIfNoEntry: false })?.ctimeMs
    this.#since ??= changed(this.#planFile) ?? 0
    try {
      return file !== undefined && (changed(file) ?? Infinity) < this.#since
    } catch {
      return false
    }
  }

  #add(key: string, answer: unknown): void {
    if (!this.#isSaving) saveAtExit(this.#file, () => JSON.stringify([...this.#answers]))
    this.#isSaving = true
    this.#answers.set(key, answer)
  }
}
