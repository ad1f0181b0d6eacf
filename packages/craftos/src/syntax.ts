import { createRequire } from 'node:module'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import type { Chunk, Node } from 'luaparse'
import { toText } from './bytes.ts'

const require = createRequire(import.meta.url)

/** Parses Lua source, given as bytes. Offsets in the tree count bytes. */
export function parseLua(code: string): { chunk?: Chunk; problem?: Problem } {
  // It is loaded on first use, so that a run that parses no Lua does not pay for it.
  const luaparse = require('luaparse') as typeof import('luaparse')
  try {
    // CraftOS-PC's Lua is 5.2, with some of 5.3.
    const options = { luaVersion: '5.3', encodingMode: 'pseudo-latin1', comments: true } as const
    return { chunk: luaparse.parse(code, { ...options, locations: true, ranges: true }) }
  } catch (error) {
    const [, line = 0, message = messageOf(error)] = /^\[(\d+):\d+\] (.*)$/s.exec(messageOf(error)) ?? []
    return { problem: { line: Number(line), message: toText(message) } }
  }
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1
}

export function rangeOf(node: Node): [start: number, end: number] {
  return Reflect.get(node, 'range') as [number, number]
}

/**
 * Visits nodes from the top down and in order. `enter` returns the context for the node's children, or nothing to
 * pass over them. It keeps its own stack, since a long chain of `..` or `+` is a very deep tree.
 */
export function walk<Context>(
  root: Node,
  context: Context,
  enter: (node: Node, context: Context) => Context | undefined,
): void {
  const stack: [Node, Context][] = [[root, context]]
  for (let top; (top = stack.pop());) {
    const inner = enter(...top)
    if (inner === undefined) continue
    const children = Object.values(top[0]).flat().filter(isNode)
    for (const child of children.reverse()) stack.push([child, inner])
  }
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value
}
