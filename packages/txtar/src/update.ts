import path from 'node:path'
import { type Rewrite, suggestWildcard, whyNotExpectable } from '@testscript/checks'
import { type FailureDetails, type Location, ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import type { Source } from '@testscript/runtime/format'
import type { ScriptState } from '@testscript/runtime/script'
import { editSections, hasMarkerLine, quoteLines, type Section, type SectionEdit } from './archive.ts'
import type { DialectRules } from './dialects/rules.ts'
import type { Sections } from './sections.ts'

/** New content for a file that a comparison named. */
export interface Proposal {
  /** Absolute. */
  file: string
  /** Leave it undefined to remove the section. */
  content: Buffer | undefined
  /** What messages call the place that the content came from. */
  source: string
  /** For the diff of a refusal. */
  sides: FailureDetails
  /** The command that would allow wildcards. It is undefined if the line allows them already. */
  withWildcards: string | undefined
  after?: Section | undefined
}

/** What updates need of their script. */
type UpdatesOwner = ScriptState & { dialect: DialectRules; sections: Sections }

/** What update mode has recorded during one run of a script. */
export class Updates {
  readonly #script: UpdatesOwner
  readonly #edits = new Map<string, SectionEdit & { line: number }>()
  readonly #unquoted = new Set<string>()
  /** By line, the last proposal that it made. */
  readonly #proposals = new Map<number, Proposal>()

  constructor(script: UpdatesOwner) {
    this.#script = script
  }

  /** Whether a section is new. What the programs print may then change too, as a listing of the folder does. */
  get addsSections(): boolean {
    return [...this.#edits.values()].some(({ section }) => !section)
  }

  noteUnquoted(file: string): void {
    this.#unquoted.add(this.#script.resolve(file))
  }

  /** Whether the current line may change or make the section for this file. One that a program made has none. */
  accepts(file: string): boolean {
    const { run, negated, sections } = this.#script
    return (
      run.updating && !negated && (sections.own.has(file) || (!statOf(file) && sections.nameFor(file) !== undefined))
    )
  }

  /** For a failure of a comparison with `file`: what update mode would do about it, or why it did nothing. */
  hintFor(file: string): string {
    const { run, negated, sections } = this.#script
    const from = sections.included.get(file)
    if (negated || !run.updating) return ''
    return `\n-u changes only this script's own sections${from ? `, and that one is in ${path.basename(from)}` : ''}`
  }

  /** Records a change to a file that `accepts` has accepted. Throws if a section could never hold that content. */
  propose(proposal: Proposal): void {
    const { file, content, sides, after } = proposal
    const { run, dialect, sections } = this.#script
    const section = sections.own.get(file)
    const name = section?.name ?? sections.nameFor(file) ?? file
    const data = content && this.#unquoted.has(file) ? quoteLines(content) : content
    const body = data && dialect.sectionBody(data)
    const earlier = this.#edits.get(file)
    const isAtOdds = earlier && !(earlier.body && body ? earlier.body.equals(body) : earlier.body === body)
    const refusal =
      (data && this.#whyUnfit(proposal, name, data)) ??
      (isAtOdds ? 'an earlier line compares it with different output; give each line a section of its own' : undefined)
    if (refusal) {
      // A folder is updated as a whole, or not at all.
      for (const [other, { line }] of this.#edits) if (other === file || line === run.at.line) this.#edits.delete(other)
      throw new ScriptError('broken', `cannot update section ${name}: ${refusal}`, sides)
    }
    this.#edits.set(file, { name, section, body, after, line: run.at.line })
    this.#proposals.set(run.at.line, proposal)
    this.#script.log(`[${!body ? 'removing' : section ? 'updating' : 'adding'} section ${name}]`)
  }

  rewrite({ path: file, bytes }: Source): Rewrite | undefined {
    const [line] = this.#proposals.keys()
    const edits = [...this.#edits.values()]
    if (line === undefined || edits.length === 0) return undefined
    const at: Location = { file, line }
    const parts = edits.map(({ name }) => `section ${name}`)
    const shown = parts.length > 6 ? [...parts.slice(0, 5), `${parts.length - 5} more sections`] : parts
    return { source: { path: file, bytes: editSections(bytes, edits) }, parts: shown, at }
  }

  /** What to do about a line that was updated, and then failed with `error` when the new script was tried. */
  adviceOn(error: ScriptError): string {
    const proposal = this.#proposals.get(error.frames.at(-1)?.line ?? 0)
    if (!proposal || error.actual === undefined) return ''
    const { file, withWildcards } = proposal
    const example = suggestWildcard(error.actual.toString(), error.expected?.toString() ?? '')
    const lines = [
      `\nIf it varies from run to run, ${withWildcards ? `use ${withWildcards}, ` : ''}write [..] in the section for what varies, and update again${example ? `:\n  ${example}` : '.'}`,
    ]
    const name = this.#script.sections.nameFor(file) ?? '$'
    if (!name.startsWith('$')) {
      const advice = `write $EXPECTED/${name} for ${name}, in the line and in the marker`
      lines.push(`If the program reads the section itself, as "git add ." does, keep it out of sight: ${advice}.`)
    }
    return lines.join('\n')
  }

  #whyUnfit({ source, withWildcards }: Proposal, name: string, data: Buffer): string | undefined {
    const { run, dialect, ending } = this.#script
    const forPath = withWildcards ? `use ${withWildcards}, where -u writes [WORK] or [HOME] for it` : undefined
    const refusal = whyNotExpectable(run, data, ending, forPath)
    const body = dialect.sectionBody(data)
    if (refusal) return refusal
    if (hasMarkerLine(body, dialect))
      return `${source} has a line that looks like a section marker; give the script an empty section ${name}, and add "unquote ${name}" before this line`
    if (dialect.sectionData(body).equals(data)) return undefined
    if (!dialect.dropsFinalNewline)
      return `${source} has no final newline, and a section always has one; use ${withWildcards}, where -u writes [no-eol]`
    const advice =
      withWildcards && /[^\s]\n$/.test(data.toString('latin1')) ? `; use ${withWildcards}, which allows for one` : ''
    return `in this dialect a section cannot end with a newline or hold a CR${advice}`
  }
}
