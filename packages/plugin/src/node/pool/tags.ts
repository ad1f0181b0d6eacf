import { quoteRegExp } from '@testscript/runtime/text'

// Vitest's language for `--tags-filter`, which it does not export: https://vitest.dev/guide/test-tags

const TOKEN = /&&|\|\||[()!&|]|[^\s()!&|]+/g
const OPERATORS: Record<string, string> = { and: '&&', or: '||', not: '!' }

/** Whether a case with this one tag fits the expression. It throws for a bad one, or for a tag that is not `known`. */
export function matchesTags(expression: string, tag: string, known: string[]): boolean {
  const tokens = (expression.match(TOKEN) ?? []).map((token) =>
    Object.hasOwn(OPERATORS, token.toLowerCase()) ? OPERATORS[token.toLowerCase()] : token,
  )
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined
  const refuse = (): never => {
    const found = tokens[0] === undefined ? 'end of expression' : `"${tokens[0]}"`
    throw new Error(`Invalid tags expression: unexpected ${found} in "${expression}"`)
  }
  const operands = (operator: string, next: () => boolean): boolean[] => {
    const values = [next()]
    while (take(operator)) values.push(next())
    return values
  }
  const any = (): boolean => operands('||', () => operands('&&', single).every(Boolean)).some(Boolean)
  const single = (): boolean => {
    if (take('!')) return !single()
    if (take('(')) return [any(), take(')') || refuse()].every(Boolean)
    const name = /^[^()!&|]/.test(tokens[0] ?? '') ? (tokens.shift() as string) : refuse()
    const pattern = new RegExp(`^${name.split('*').map(quoteRegExp).join('.*')}$`)
    if (!known.some((each) => pattern.test(each)))
      throw new Error(
        `The tag pattern "${name}" is not defined in the configuration. Available tags: ${known.join(', ')}`,
      )
    return pattern.test(tag)
  }
  const value = any()
  return tokens.length === 0 ? value : refuse()
}
