import { platform } from '../platform/index.ts'

/** Variables, told apart as the system does it. Where case does not count, a name keeps its first spelling. */
export class VariableMap extends Map<string, string> {
  readonly #spellings = new Map<string, string>()

  constructor(entries: Iterable<[name: string, value: string | undefined]> = []) {
    super()
    for (const [name, value] of entries) if (value !== undefined) this.set(name, value)
  }

  override get(name: string): string | undefined {
    return super.get(this.#spelling(name))
  }

  override has(name: string): boolean {
    return super.has(this.#spelling(name))
  }

  override delete(name: string): boolean {
    return super.delete(this.#spelling(name))
  }

  override set(name: string, value: string): this {
    const spelling = this.#spelling(name)
    this.#spellings.set(platform.variableKey(name), spelling)
    return super.set(spelling, value)
  }

  #spelling(name: string): string {
    return this.#spellings.get(platform.variableKey(name)) ?? name
  }
}
