import { isDeepStrictEqual } from 'node:util'
import { oneLine, ToolFailure, type ToolResult } from './result.ts'

export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Nothing if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The outermost JSON objects among chatter and code fences. What lies inside a broken one does not count. */
export function objectsIn(text: string): JsonObject[] {
  const objects: JsonObject[] = []
  const opening = /\{\s*"/g
  for (let match; (match = opening.exec(text));) {
    opening.lastIndex = endOfObject(text, match.index)
    const value = parseJson(text.slice(match.index, opening.lastIndex))
    if (isObject(value)) objects.push(value)
  }
  return objects
}

function endOfObject(text: string, start: number): number {
  let depth = 0
  let inString = false
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') inString = !inString
    else if (inString) at += character === '\\' ? 1 : 0
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) return at + 1
  }
  return text.length
}

export function unusable(why: string): ToolFailure {
  return new ToolFailure('model', `the model's answer cannot be used: ${why}`)
}

/** A value from the model, for a message. */
export function shown(value: unknown): string {
  return oneLine(JSON.stringify(value) ?? 'nothing', 200)
}

/** The one object in a reply that has `key`. `objects` are those to choose from. */
export function readAnswer(
  reply: string,
  key: string,
  objects: JsonObject[] = objectsIn(reply),
): ToolResult<JsonObject> {
  const doubt = objects.find(({ unclear }) => typeof unclear === 'string' && unclear !== '')
  if (doubt) return new ToolFailure('model', `the model finds the request unclear: ${oneLine(doubt.unclear as string)}`)
  const [first, ...others] = objects.filter((object) => Object.hasOwn(object, key))
  if (!first) return unusable(reply.trim() ? `no JSON object with "${key}" in ${shown(reply.trim())}` : 'it is empty')
  return others.every((other) => isDeepStrictEqual(other[key], first[key]))
    ? first
    : unusable('it holds several answers that differ')
}
