import type { ESTree, ParseResult } from 'rolldown/utils'
import type { ImportKind, Tools } from '../resolver.ts'

type Node = ESTree.Node

export interface Span {
  start: number
  end: number
}

/** A call that loads a module: `import()`, `require()`, or that of a function from `createRequire`. */
export interface Load extends Span {
  kind: ImportKind
  /** The bundler follows it, if it names its module outright. */
  isNative: boolean
  /** None if it is worked out as the program runs. */
  specifier: string | undefined
  /** The text of its argument. */
  argument: string
}

/** What a module does that depends on its being a file of its own. Bundling would change each of these. */
export interface Facts {
  isModule: boolean
  isUnparsable: boolean
  /** The specifiers of its `import` and `export … from` statements. */
  imports: string[]
  loads: Load[]
  metas: Span[]
  /** Uses of Node's `require` other than to call it. */
  requires: Span[]
  /** `require.main === module` and the like; `isMain` is what each is true for. */
  mainChecks: (Span & { isMain: boolean })[]
  /** Such as `module.parent`: all but `module.exports`. */
  moduleUses: Span[]
  /** Those of `__dirname` and `__filename` that it uses and does not declare. */
  locations: Set<string>
  /** Strings that could name a file or folder beside it. */
  paths: Set<string>
  awaitsAtTopLevel: boolean
  /** It calls `eval`, is looked for on the stack, or counts on sloppy mode, while a bundle is strict. */
  needsOwnScope: boolean
}

/** Packages that read the stack to learn which file called them. */
export const FINDS_CALLER: RegExp =
  /\b(from|require\()\s*['"](bindings|callsites|caller|caller-path|get-caller-file|import-fresh|parent-module)['"]/

const MODULE_PROPERTIES = /^(parent|filename|path|paths|id|children|require)$/
const FUNCTIONS = /^(Function|ArrowFunction)(Declaration|Expression)$/

export function readFacts({ parseSync }: Tools, file: string, code: string): Facts {
  const { program, module, errors } = parseSync(file, code, { preserveParens: false })
  const facts: Facts = {
    isModule: module.hasModuleSyntax,
    isUnparsable: errors.length > 0,
    imports: staticImportsOf(module),
    loads: [],
    metas: module.importMetas,
    requires: [],
    mainChecks: [],
    moduleUses: [],
    locations: new Set(),
    paths: new Set(),
    awaitsAtTopLevel: false,
    needsOwnScope: false,
  }
  const text = ({ start, end }: Span): string => code.slice(start, end)
  const isSloppy =
    !facts.isModule && !program.body.some((node) => 'directive' in node && node.directive === 'use strict')
  const madeRequires = new Set<string>()
  const isMadeRequire = (node: Node): boolean =>
    node.type === 'CallExpression' ? /\bcreateRequire$/.test(text(node.callee)) : madeRequires.has(nameOf(node))
  const addLoad = (span: Span, kind: ImportKind, isNative: boolean, argument: Node | undefined): void => {
    const isIgnored = argument && text({ start: span.end, end: argument.start }).includes('-ignore')
    const specifier = argument && !isIgnored ? stringOf(argument) : undefined
    facts.loads.push({ ...span, kind, isNative, specifier, argument: argument ? text(argument) : '' })
  }

  /** `scopes` holds the names that each enclosing function declares. */
  const visit = (node: Node, outer: Set<string>[]): void => {
    const scopes = node.type === 'Program' || FUNCTIONS.test(node.type) ? [...outer, declaredIn(node)] : outer
    const isGlobal = (each: Node, name = nameOf(each)): boolean =>
      each.type === 'Identifier' && each.name === name && !scopes.some((scope) => scope.has(name))
    const span = { start: node.start, end: node.end }
    let children = childrenOf(node)
    const string = node.type === 'TemplateElement' ? node.value.raw : stringOf(node)
    if (string && /^[\w.@][^\s:*?]{0,200}$/.test(string)) facts.paths.add(string)

    switch (node.type) {
      case 'ImportDeclaration':
      case 'ExportAllDeclaration':
        return
      case 'ExportNamedDeclaration':
        if (node.source) return
        break
      case 'Identifier':
        if (isGlobal(node, 'require')) facts.requires.push(span)
        else if (/^__(dir|file)name$/.test(node.name) && isGlobal(node)) facts.locations.add(node.name)
        break
      case 'ImportExpression':
        addLoad({ start: node.start, end: node.start + 'import'.length }, 'import', true, node.source)
        if (stringOf(node.source) !== undefined) return
        break
      case 'VariableDeclarator':
        if (node.init?.type === 'CallExpression' && isMadeRequire(node.init)) madeRequires.add(nameOf(node.id))
        break
      case 'CallExpression': {
        const isNative = isGlobal(node.callee, 'require')
        if (isGlobal(node.callee, 'eval')) facts.needsOwnScope = true
        if (!isNative && !isMadeRequire(node.callee)) break
        addLoad({ start: node.callee.start, end: node.callee.end }, 'require', isNative, node.arguments[0])
        if (isNative) children = node.arguments.filter((each) => stringOf(each) === undefined)
        break
      }
      case 'UnaryExpression':
        // UMD wrappers ask this, and the bundler keeps the answer.
        if (node.operator === 'typeof' && nameOf(node.argument) === 'require') return
        break
      case 'BinaryExpression': {
        if (!/^[!=]==?$/.test(node.operator)) break
        const own = [node.left, node.right].findIndex((side) => isGlobal(side, 'module'))
        if (own < 0 || !/^(require\??\.main|process\.mainModule)$/.test(text(own ? node.left : node.right))) break
        facts.mainChecks.push({ ...span, isMain: node.operator.startsWith('=') })
        return
      }
      case 'MemberExpression':
        if (isGlobal(node.object, 'module') && MODULE_PROPERTIES.test(nameOf(node.property))) {
          facts.moduleUses.push({ start: node.object.start, end: node.object.end })
        }
        facts.needsOwnScope ||= isSloppy && nameOf(node.object) === 'arguments' && nameOf(node.property) === 'callee'
        break
      case 'AssignmentExpression':
      case 'ForInStatement':
        facts.needsOwnScope ||= isSloppy && isGlobal(node.left) && nameOf(node.left) !== 'exports'
        break
      case 'WithStatement':
        facts.needsOwnScope = true
        break
      case 'AwaitExpression':
      case 'ForOfStatement':
        facts.awaitsAtTopLevel ||= scopes.length === 1 && (node.type === 'AwaitExpression' || node.await)
        break
      default:
    }
    for (const child of children) visit(child, scopes)
  }
  visit(program, [])
  // `(function () { return this })()` is the global object only in sloppy mode.
  facts.needsOwnScope ||= isSloppy && /\(\)\s*\{\s*return this;?\s*\}\s*\)?\s*\(\)/.test(code)
  // The way to keep `import()` from a compiler. It loads from the file that holds it.
  facts.needsOwnScope ||= /\bFunction\s*\([^)]*\bimport\s*\(/.test(code)
  facts.needsOwnScope ||= FINDS_CALLER.test(code)
  return facts
}

export function staticImportsOf({ staticImports, staticExports }: ParseResult['module']): string[] {
  const imported = staticImports.filter(({ entries }) => entries.length === 0 || entries.some(({ isType }) => !isType))
  const exported = staticExports.flatMap(({ entries }) => entries.filter(({ isType }) => !isType))
  return [...imported, ...exported].flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])
}

function nameOf(node: Node): string {
  return node.type === 'Identifier' ? node.name : ''
}

function stringOf(node: Node): string | undefined {
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked ?? undefined
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined
}

/** The nodes directly below one, less types and the names of properties. */
function childrenOf(node: Node): Node[] {
  if ('declare' in node && node.declare) return []
  const children: Node[] = []
  const isComputed = 'computed' in node && node.computed
  for (const key in node) {
    const value: unknown = Reflect.get(node, key)
    if (typeof value !== 'object' || value === null || SKIPPED_KEYS.has(key)) continue
    if (!isComputed && (key === 'key' || key === 'property')) continue
    for (const each of Array.isArray(value) ? (value as (Node | null)[]) : [value as Node]) {
      if (each?.type && !TYPE_DECLARATIONS.has(each.type)) children.push(each)
    }
  }
  return children
}

const SKIPPED_KEYS = new Set(['typeAnnotation', 'typeArguments', 'typeParameters', 'returnType', 'label', 'exported'])
const TYPE_DECLARATIONS = new Set(['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'TSDeclareFunction'])

/** The names that a function or a whole module declares, in any of its blocks. */
function declaredIn(scope: Node): Set<string> {
  const names = new Set<string>()
  const bind = (pattern: Node): void => {
    if (pattern.type === 'Identifier') names.add(pattern.name)
    else if (pattern.type === 'AssignmentPattern') bind(pattern.left)
    else childrenOf(pattern).forEach(bind)
  }
  const search = (node: Node): void => {
    if ('declare' in node && node.declare) return
    if ('id' in node && node.id) bind(node.id)
    if (node.type === 'CatchClause' && node.param) bind(node.param)
    if (node.type === 'ImportDeclaration') for (const { local } of node.specifiers) bind(local)
    if (node === scope || !/Function|Expression$/.test(node.type)) childrenOf(node).forEach(search)
  }
  if ('params' in scope) (scope.params as Node[]).forEach(bind)
  search(scope)
  return names
}
