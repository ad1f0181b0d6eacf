import type { Problem } from '@testscript/runtime/errors'
import { type Directive, type Header, parseHeader, readCommonHeaders, type Source } from '@testscript/runtime/format'
import type { Comment, Node } from 'luaparse'
import { toText } from './bytes.ts'
import { luaCodeOf, readLuaCall } from './document.ts'
import { lineOf, parseLua, rangeOf, walk } from './syntax.ts'

export interface CaseHeaders {
  /** Milliseconds. */
  timeout?: number | undefined
  xfail?: Directive | undefined
}

/** The lines to which some headers apply. */
interface Span {
  first: number
  last: number
}

const WHOLE_FILE: Span = { first: 0, last: Infinity }
const CASE_MAKERS = ['it', 'pending', 'test', '.test', '.skip']
const HOOKS = ['before_each', '.beforeAll', '.beforeEach', '.afterEach', '.afterAll', '.run']
const MAY_REGISTER = /^(Call|Do|If|ForNumeric|ForGeneric|While|Repeat)Statement$/

/** The `-- TIMEOUT:` and `-- XFAIL:` comments of a file. Each applies to the statement below it, or to the whole file. */
export class Headers {
  readonly problems: Problem[] = []
  readonly #spans: (Span & CaseHeaders)[] = []

  constructor(source: Source) {
    const code = luaCodeOf(source)
    const chunk = /TIMEOUT|XFAIL/i.test(code) ? parseLua(code).chunk : undefined
    if (!chunk) return
    const comments = (chunk.comments ?? []) as unknown as Comment[]
    const alone = comments.filter((each) => /(^|\n)[ \t]*$/.test(lineUpTo(code, rangeOf(each)[0])))
    const commentLines = new Set(alone.map(lineOf))
    const statements = registeringStatements(chunk)
    const [opening] = chunk.body
    const groups = new Map<Span, Header[]>()
    for (const comment of comments) {
      const header = parseHeader(toText(comment.raw).replace(/^-+/, '#'), lineOf(comment))
      if (header?.name !== 'TIMEOUT' && header?.name !== 'XFAIL') continue
      let below = header.line
      while (commentLines.has(below)) below++
      const isAtTop = !opening || header.line < lineOf(opening)
      const span = (below > header.line && statements.get(below)) || (isAtTop && WHOLE_FILE)
      if (span) groups.set(span, [...(groups.get(span) ?? []), header])
      // Anywhere else, `-- timeout: 5` is a remark.
      else if (header.typed === header.name) this.problems.push({ line: header.line, message: misplaced(header.name) })
    }
    // A file mostly opens with a `require`, or some other call that registers nothing.
    const opensWithCase = opening?.type === 'CallStatement' && isCaseOrGroup(opening.expression)
    for (const [span, headers] of groups) {
      const isOpening = opening && span.first === lineOf(opening) && !opensWithCase
      this.#add(isOpening ? WHOLE_FILE : span, headers)
    }
    this.#spans.sort((a, b) => b.first - a.first)
  }

  /** For a case that was registered from these lines. The innermost header of each kind wins. */
  at(lines: number[]): CaseHeaders {
    const around = this.#spans.filter(({ first, last }) => first === 0 || lines.some((n) => n >= first && n <= last))
    return {
      timeout: around.find(({ timeout }) => timeout !== undefined)?.timeout,
      xfail: around.find(({ xfail }) => xfail)?.xfail,
    }
  }

  #add(span: Span, headers: Header[]): void {
    const { timeout, xfail, problems } = readCommonHeaders(headers)
    const qualified = xfail.filter(({ only }) => only !== undefined)
    this.problems.push(...problems, ...qualified.map(({ line }) => ({ line, message: NO_QUALIFIER })))
    this.#spans.push({ ...span, timeout, xfail: xfail[0] })
  }
}

const NO_QUALIFIER = 'XFAIL takes nothing in parentheses in a Lua test'

function misplaced(name: string): string {
  return `this ${name} applies to no case; put it on its own line right above one, or at the top of the file`
}

function lineUpTo(code: string, offset: number): string {
  return code.slice(code.lastIndexOf('\n', offset) + 1, offset)
}

function isCaseOrGroup(node: Node): boolean {
  return [...CASE_MAKERS, 'describe'].includes(readLuaCall(node)?.callee ?? '')
}

/** By its first line, each statement that may register cases. Hooks cannot, nor can the body of a case. */
function registeringStatements(chunk: Node): Map<number, Span> {
  const spans = new Map<number, Span>()
  walk(chunk, true, (node) => {
    if (node.type === 'CallStatement' && HOOKS.includes(readLuaCall(node.expression)?.callee ?? '')) return undefined
    const first = lineOf(node)
    if (MAY_REGISTER.test(node.type) && !spans.has(first))
      spans.set(first, { first, last: node.loc?.end.line ?? first })
    return CASE_MAKERS.includes(readLuaCall(node)?.callee ?? '') ? undefined : true
  })
  return spans
}
