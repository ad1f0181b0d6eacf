import { type Rewrite, whyNotExpectable } from '@testscript/checks'
import { type FailureDetails, type Location, ScriptError, type Source } from '@testscript/runtime'
import { hasMarkerLine, quoteLines, replaceBodies, type Section } from './archive.ts'
import type { TxtarScript } from './script.ts'

/** What update mode has recorded during one run of a script. */
export class Updates {
  /** By the absolute path that each was unpacked to. */
  readonly sections: Map<string, Section> = new Map()
  readonly #script: TxtarScript
  readonly #bodies = new Map<Section, Buffer>()
  readonly #unquoted = new Set<string>()
  #firstAt: Location | undefined

  constructor(script: TxtarScript) {
    this.#script = script
  }

  noteUnquoted(file: string): void {
    this.#unquoted.add(this.#script.resolve(file))
  }

  /**
   * For a comparison that failed: records `content` for the section that the file came from, and returns whether it
   * did. Throws if the section could never hold that content.
   */
  propose([source = '', file = '']: string[], sides: FailureDetails, content: Buffer): boolean {
    const script = this.#script
    const { run, dialect } = script
    const section = this.sections.get(script.resolve(file))
    if (!run.updating || script.negated || !section) return false
    const data = this.#unquoted.has(script.resolve(file)) ? quoteLines(content) : content
    const body = dialect.sectionBody(data)
    const earlier = this.#bodies.get(section)
    let refusal = whyNotExpectable(run, content, script.ending)
    if (hasMarkerLine(body, dialect)) {
      refusal ??= `${source} has a line that looks like a section marker; empty the section, and add "unquote ${file}" before this line`
    } else if (!dialect.sectionData(body).equals(data)) {
      refusal ??=
        data.at(-1) === 10
          ? 'in this dialect a section cannot end with a newline or hold a CR'
          : `${source} has no final newline, and a section always has one`
    } else if (earlier && !earlier.equals(body)) refusal ??= 'an earlier line compares it with different output'
    if (refusal) this.#bodies.delete(section)
    if (refusal) throw new ScriptError('broken', `cannot update section ${section.name}: ${refusal}`, sides)
    this.#bodies.set(section, body)
    this.#firstAt ??= run.at
    script.log(`[updating section ${section.name}]`)
    return true
  }

  rewrite({ path, bytes }: Source): Rewrite | undefined {
    if (!this.#firstAt || this.#bodies.size === 0) return undefined
    const parts = [...this.#bodies.keys()].map(({ name }) => `section ${name}`)
    return { source: { path, bytes: replaceBodies(bytes, this.#bodies) }, parts, at: this.#firstAt }
  }
}
