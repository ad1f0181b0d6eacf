import { bomLength, type CaseInfo, type Source, uniqueNames } from '@testscript/runtime/format'
import type { Node } from 'luaparse'
import { toText } from './bytes.ts'
import { lineOf, parseLua, walk } from './syntax.ts'

/** A test file's bytes, less what editors and shells add and Lua's `load` refuses. Lines keep their numbers. */
export function luaCodeOf({ bytes }: Source): string {
  return bytes.toString('latin1', bomLength(bytes)).replace(/^#![^\r\n]*/, '')
}

/** Whether a file gets McFly's globals. Others must call libtest's `run`. */
export function isSpec(source: Source): boolean {
  if (source.path.endsWith('_spec.lua')) return true
  const code = luaCodeOf(source)
  return !code.includes('libtest') && /^[ \t]*(describe|it)[ \t]*\(/m.test(code)
}

/** A call by a plain or dotted name, such as `it(…)` or `testlib.test(…)`. */
export function readLuaCall(
  node: Node,
): { callee: string; name: string | undefined; body: Node | undefined } | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'StringCallExpression') return undefined
  const { base } = node
  const [first, body] = node.type === 'CallExpression' ? node.arguments : [node.argument]
  const isField = base.type === 'MemberExpression' && base.indexer === '.'
  const callee = base.type === 'Identifier' ? base.name : isField ? `.${base.identifier.name}` : ''
  return { callee, body, name: first?.type === 'StringLiteral' ? toText(first.value) : undefined }
}

/** The cases whose names, and whose groups' names, are written out. */
export function literalCases(source: Source): CaseInfo[] {
  const { chunk } = parseLua(luaCodeOf(source))
  const cases: CaseInfo[] = []
  const groupBodies = new Set<Node | undefined>()
  const makers = isSpec(source) ? ['it', 'pending', '.test', '.skip'] : ['test', '.test', '.skip']
  if (chunk)
    walk<string[]>(chunk, [], (node, suite) => {
      // Any other function may be called from anywhere, or never.
      if (node.type === 'FunctionDeclaration') return groupBodies.has(node) ? suite : undefined
      const call = readLuaCall(node)
      if (call?.name === undefined) return suite
      const { callee, name, body } = call
      if (callee === 'describe' && makers.includes('it')) {
        groupBodies.add(body)
        return [...suite, name]
      }
      const pending = callee === 'pending' || callee === '.skip'
      if (makers.includes(callee) && (body || callee === 'pending'))
        cases.push({ name, suite, line: lineOf(node), tier: 'basic', pending })
      return suite
    })
  return uniqueNames(cases)
}
