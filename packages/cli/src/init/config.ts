import fs from 'node:fs'
import MagicString from 'magic-string'
import { parseAst } from 'vitest/node'

/** The keys under which a statement holds other statements. */
const NESTING = ['body', 'consequent', 'alternate', 'cases', 'block', 'handler', 'finalizer']

/** As much of a syntax tree as is looked at here. */
interface Node {
  type: string
  start: number
  end: number
  name?: string
  value?: Node | string
  key?: Node
  id?: Node
  init?: Node | null
  source?: Node
  callee?: Node
  declaration?: Node
  expression?: Node
  argument?: Node | null
  shorthand?: boolean
  body?: Node | Node[]
  declarations?: Node[]
  arguments?: Node[]
  properties?: Node[]
  elements?: (Node | null)[]
}

/** How a file is written, so that what is added to it looks the same. */
interface Style {
  quote: string
  semicolon: string
}

/** An entry of the `bin` option. */
export type Bin = [name: string, file: string, bundle?: true | undefined]

const PLAIN: Style = { quote: "'", semicolon: '' }

function literal(text: string, { quote }: Style): string {
  return /^[\w ./@+-]*$/.test(text) ? quote + text + quote : JSON.stringify(text)
}

function importLine(style: Style): string {
  return `import testscript from ${literal('vitest-testscript', style)}${style.semicolon}`
}

function pluginCall(bin: Bin[], style: Style): string {
  const entries = bin.map(([name, file, bundle]) => {
    const value = bundle ? `{ entry: ${literal(file, style)}, bundle: true }` : literal(file, style)
    return `${/^[a-z]\w*$/i.test(name) ? name : literal(name, style)}: ${value}`
  })
  return `testscript({ bin: { ${entries.join(', ')} } })`
}

/** The lines for a user to add by hand. */
export function linesToAdd(bin: Bin[]): string {
  return `  ${importLine(PLAIN)}\n\n  plugins: [${pluginCall(bin, PLAIN)}],`
}

const ONLY_SCRIPTS =
  '  // Your other tests have another runner. Delete this line and the next to have Vitest run them.\n  test: { include: [] },\n'

export function newConfig(bin: Bin[], hasOtherRunner: boolean): string {
  const test = hasOtherRunner ? ONLY_SCRIPTS : ''
  const imports = `import { defineConfig } from 'vitest/config'\n${importLine(PLAIN)}`
  return `${imports}\n\nexport default defineConfig({\n  plugins: [${pluginCall(bin, PLAIN)}],\n${test}})\n`
}

/** The object that a config file exports, if it is written out there. */
function configObject(node: Node | null | undefined, statements: Node[]): Node | undefined {
  if (!node || node.type === 'ObjectExpression') return node ?? undefined
  if (node.type === 'CallExpression') {
    const [first, second] = node.arguments ?? []
    const inner = /^define(Config|Project)$/.test(node.callee?.name ?? '')
      ? first
      : node.callee?.name === 'mergeConfig'
        ? second
        : undefined
    return configObject(inner, statements)
  }
  if (/Function(Expression|Declaration)$/.test(node.type)) return configObject(node.body as Node, statements)
  if (node.type === 'BlockStatement') {
    const body = node.body as Node[]
    // A function with a second `return` may give another object.
    const hasOneReturn = JSON.stringify(body, ['type', ...NESTING]).split('"ReturnStatement"').length === 2
    const returned = body.find(({ type }) => type === 'ReturnStatement')?.argument
    return hasOneReturn ? configObject(returned, body) : undefined
  }
  if (/^(TSSatisfies|TSAs|Parenthesized)Expression$/.test(node.type)) return configObject(node.expression, statements)
  const declarations = node.type === 'Identifier' ? statements.flatMap((each) => each.declarations ?? []) : []
  const declared = declarations.find(({ id }) => id?.name === node.name)
  return (
    declared &&
    configObject(
      declared.init,
      statements.filter((each) => !each.declarations?.includes(declared)),
    )
  )
}

function parseConfig(text: string): Node[] | undefined {
  try {
    return (parseAst(text, { lang: 'ts' }) as unknown as { body: Node[] }).body
  } catch {
    return undefined
  }
}

/**
 * The text of a config file with the plugin added, and all else as it was. Returns undefined if that cannot be done
 * safely.
 */
export function withPlugin(file: string, bin: Bin[]): string | undefined {
  const text = fs.readFileSync(file, 'utf8')
  // A blank keeps the offsets, whatever the parser makes of a byte-order mark.
  const statements = parseConfig(text.replace(/^\ufeff/, ' ')) ?? []
  const config = configObject(
    statements.find(({ type }) => type === 'ExportDefaultDeclaration')?.declaration,
    statements,
  )
  const properties = config?.properties ?? []
  const index = properties.findIndex(({ key }) => (key?.name ?? key?.value) === 'plugins')
  const plugins = properties[index]?.value as Node | undefined
  // What is spread in later may have plugins of its own, and would win. So would ours, over what is spread in before.
  const isHidden = properties.slice(index + 1).some(({ type }) => type === 'SpreadElement')
  const isUnreadable = text.includes('\ufffd') || /\btestscript\b/.test(text)
  if (!config || isHidden || isUnreadable || plugins?.type === 'FunctionExpression') return undefined

  const lastImport = statements.findLast(({ type }) => type === 'ImportDeclaration')
  const style = lastImport?.source
    ? { quote: text.charAt(lastImport.source.start), semicolon: text[lastImport.end - 1] === ';' ? ';' : '' }
    : PLAIN
  const newline = text.includes('\r\n') ? '\r\n' : '\n'
  const edited = new MagicString(text)
  const lineEnd = lastImport && lastImport.end + (/^[ \t]*\/\/.*/.exec(text.slice(lastImport.end))?.[0].length ?? 0)
  if (lineEnd) edited.appendLeft(lineEnd, newline + importLine(style))
  else edited.appendLeft(statements[0]?.start ?? 0, importLine(style) + newline + newline)

  /** What goes between two items of a list, as it stands before `item`. */
  const gapBefore = (item: Node): string =>
    /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, item.start - 200), item.start))?.[0] ?? ' '
  const call = pluginCall(bin, style)
  const [first] = properties
  const last = plugins?.elements?.at(-1)
  // Vite takes lists within the list, and skips what is false or undefined.
  if (plugins && plugins.type !== 'ArrayExpression') {
    const opening = properties[index]?.shorthand ? 'plugins: [' : '['
    edited.appendRight(plugins.start, opening).appendLeft(plugins.end, `, ${call}]`)
  } else if (last) edited.appendLeft(last.end, `,${gapBefore(last)}${call}`)
  else if (plugins) edited.appendLeft(plugins.start + 1, call)
  else if (first) edited.appendLeft(first.start, `plugins: [${call}],${gapBefore(first)}`)
  else edited.appendLeft(config.start + 1, ` plugins: [${call}] `)
  const result = edited.toString()
  return parseConfig(result.replace(/^\ufeff/, ' ')) && result
}
