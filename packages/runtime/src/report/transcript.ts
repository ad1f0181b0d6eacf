import { performance } from 'node:perf_hooks'
import { excerpt } from './excerpt.ts'

interface Phase {
  heading: string | undefined
  started: number
  elapsed?: number
  entries: string[]
  failed: boolean
}

/** How much of each end of a long list is shown. */
const ENDS = 40

/** The log of one case. A comment line starts a phase, and a report folds the phases that passed. */
export class Transcript {
  #phase: Phase = { heading: undefined, started: 0, entries: [], failed: false }
  readonly #phases = [this.#phase]

  startPhase(heading: string): void {
    const now = performance.now()
    this.#phase.elapsed = now - this.#phase.started
    this.#phase = { heading, started: now, entries: [], failed: false }
    this.#phases.push(this.#phase)
  }

  /** Keeps the current phase from being folded. */
  markFailed(): void {
    this.#phase.failed = true
  }

  line(text: string): void {
    this.#phase.entries.push(excerpt(text).replace(/\n$/, ''))
  }

  /** Logs text that is already fit to be shown. */
  verbatim(text: string): void {
    this.#phase.entries.push(text)
  }

  /** Logs output under a label such as `[stdout]`, unless it is empty. */
  block(label: string, content: Buffer | string): void {
    if (content.length > 0) this.#phase.entries.push(`[${label}]\n${excerpt(content).replace(/\n$/, '')}`)
  }

  render(verbose: boolean): string {
    const shorten = verbose ? (list: string[]) => list : keepEnds
    const phases = this.#phases.map(({ heading, elapsed, entries, failed }) => {
      const time = elapsed !== undefined && entries.length > 0 ? ` (${(elapsed / 1000).toFixed(3)}s)` : ''
      const open = verbose || failed || elapsed === undefined
      return [...(heading === undefined ? [] : [excerpt(heading) + time]), ...(open ? shorten(entries) : [])].join('\n')
    })
    return shorten(phases.filter(Boolean)).join('\n')
  }
}

function keepEnds(list: string[]): string[] {
  const leftOut = list.length - 2 * ENDS
  return leftOut > 1 ? [...list.slice(0, ENDS), `(${leftOut} entries left out)`, ...list.slice(-ENDS)] : list
}
