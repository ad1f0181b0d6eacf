import { clearTimeout, setTimeout } from 'node:timers'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { excerpt } from '../report/excerpt.ts'

// What stubs and servers have in common: rules that answer, and a record of what arrived.

/** How long a line may go on after the script has failed. A program that retries might otherwise use all of its time. */
const GRACE_MS = 2000

/** A `RegExp`, or a pattern of a script's dialect. */
export interface TextPattern {
  source: string
  test: (text: string) => boolean
}

export function toTextPattern(pattern: TextPattern | string | undefined): TextPattern | undefined {
  const compiled = typeof pattern === 'string' ? new RegExp(pattern) : pattern
  // Unlike `test`, `search` does not go on from where the last match of a global pattern ended.
  return compiled instanceof RegExp ? { source: compiled.source, test: (text) => text.search(compiled) >= 0 } : compiled
}

/** The earliest matching rule that is marked `once`, which is used up, or else the latest matching one. */
export function takeRule<Rule extends { once?: boolean }>(
  rules: Rule[],
  matches: (rule: Rule) => boolean,
): Rule | undefined {
  const index = rules.findIndex((rule) => rule.once && matches(rule))
  return index < 0 ? rules.findLast((rule) => !rule.once && matches(rule)) : rules.splice(index, 1)[0]
}

export function checkRange(what: string, value: number | undefined, least: number, most: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least && value <= most))
    throw new ScriptError('broken', `${what} is ${least} to ${most}, not ${value}`)
}

export function checkDelay(delay: number | undefined): void {
  checkRange('a delay in milliseconds', delay && Math.ceil(delay), 0, 2 ** 31 - 1)
}

/** Lines under a heading, for a failure's message. */
export function listing(heading: string, lines: string[]): string {
  if (lines.length === 0) return `${heading}: none`
  return `${heading}:\n${excerpt(lines.join('\n')).replace(/^/gm, '  ')}`
}

/** Fails unless `found` is exactly `count` or, without one, at least 1. */
export function checkArrivals(what: string, found: number, count: number | undefined, arrived: () => string): void {
  checkRange('a count', count, 0, Number.MAX_SAFE_INTEGER)
  if (count === undefined ? found > 0 : found === count) return
  const amount = `${found === 0 ? 'no' : found} ${found > 1 ? what.replace(' ', 's ') : what}`
  const wanted = count === undefined ? '' : `, expected ${count === 0 ? 'none' : count}`
  throw new ScriptError('unmet', `found ${amount}${wanted}\n${arrived()}`)
}

/**
 * Fails a script for the first thing that arrives with no rule to answer it. The failure goes straight to the case and
 * not through the line, so neither `!` nor a program that swallows errors can hide it.
 */
export class Unexpected {
  readonly #run: CaseRun
  #error: ScriptError | undefined

  /** `arrived` is asked when the script has ended, so that the report lists everything. */
  constructor(run: CaseRun, arrived: () => string) {
    this.#run = run
    run.onFinish(() => {
      const error = this.#error
      if (!error) return
      error.message += `\n${arrived()}`
      // If the line's program then failed or hung, that was only a consequence, so its error is dropped.
      const next = run.errors.indexOf(error) + 1
      const { kind, frames } = run.errors[next] ?? {}
      if ((kind === 'unmet' || kind === 'timeout') && frames?.[0]?.line === error.frames[0]?.line)
        run.errors.splice(next, 1)
    })
  }

  report(message: string): void {
    if (this.#error) return
    const { scope, at } = this.#run
    const error = (this.#error = new ScriptError('unmet', message))
    this.#run.fail(error)
    const timer = setTimeout(() => this.#run.at === at && scope.abort(error), GRACE_MS).unref()
    scope.signal.addEventListener('abort', () => clearTimeout(timer))
  }
}
