import { unescape } from 'node:querystring'
import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import { fitsWildcards } from '../wildcards.ts'
import { checkMethod } from './message.ts'

/** A method, path and query, made ready for comparing. */
export interface Target {
  method: string
  path: string
  /** Its parameters are sorted by name, since their order seldom means anything. */
  query: string | undefined
  /** Its parameters are in the order given, which a wildcard that spans several of them needs. */
  unsortedQuery: string | undefined
}

export function checkTarget(method: string, path: string): void {
  checkMethod(method)
  if (!path.startsWith('/') && !path.startsWith('[..]'))
    throw new ScriptError('broken', `a path starts with "/" and has no host, unlike ${quote(path)}`)
}

export function readTarget(method: string, url: string): Target {
  const mark = url.indexOf('?')
  // An escaped slash is part of a name, as in npm's /@scope%2fname, and must not pass for a separator.
  const parts = (mark < 0 ? url : url.slice(0, mark)).split(/%2f/i)
  const path = parts.map((part) => unescape(part)).join('%2f')
  if (mark < 0) return { method, path, query: undefined, unsortedQuery: undefined }
  const parameters = new URLSearchParams(url.slice(mark))
  const spell = (): string =>
    Array.from(parameters, (pair) => pair.map((text) => text.replaceAll('&', '%26')).join('='))
      .join('&')
      .replaceAll('[..]=&', '[..]&')
      .replace(/\[\.\.\]=$/, '[..]')
  const unsortedQuery = spell()
  parameters.sort()
  return { method, path, query: spell(), unsortedQuery }
}

/** The query counts only if `wanted` has one. */
export function fitsTarget(actual: Target, wanted: Target): boolean {
  if (actual.method !== wanted.method || !fitsWildcards(actual.path, wanted.path)) return false
  return (
    wanted.query === undefined ||
    fitsWildcards(actual.query ?? '', wanted.query) ||
    fitsWildcards(actual.unsortedQuery ?? '', wanted.unsortedQuery ?? '')
  )
}
