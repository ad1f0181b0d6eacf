import type { Tools } from './toolchain.ts'

/** A name that a module imports or exports again, and where that is written. */
export interface Binding {
  specifier: string
  name: string
  start: number
}

/** What a module's text says of its imports and exports. */
export interface Syntax {
  isModule: boolean
  /** The modules that are loaded before it runs. */
  requests: string[]
  /** The names that it takes from them, less those that are marked as types. */
  bindings: Binding[]
  /** Each name that it exports, with what it is or where it comes from. */
  exports: [name: string, meaning: 'type' | 'value' | Binding][]
  /** The modules of each `export * from`. */
  stars: string[]
  /** The text of the argument of each `import()`. */
  dynamic: string[]
  error?: { message: string; start: number }
}

export function readSyntax({ parseSync }: Tools, name: string, text: string): Syntax {
  const { module, errors } = parseSync(name, text, { sourceType: 'unambiguous' })
  const syntax: Syntax = {
    isModule: module.hasModuleSyntax,
    requests: module.staticImports.map(({ moduleRequest }) => moduleRequest.value),
    bindings: [],
    exports: [],
    stars: [],
    dynamic: module.dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start, end)),
    error: errors[0] && { message: errors[0].message, start: errors[0].labels[0]?.start ?? 0 },
  }
  for (const { moduleRequest, entries } of module.staticImports) {
    for (const { importName, localName, isType } of entries) {
      if (isType || String(importName.kind) === 'NamespaceObject') continue
      const start = importName.start ?? localName.start
      syntax.bindings.push({ specifier: moduleRequest.value, name: importName.name ?? 'default', start })
    }
  }
  const imported = new Set(module.staticImports.map(({ start }) => start))
  for (const statement of module.staticExports) {
    for (const { moduleRequest, importName, exportName, localName, isType, start } of statement.entries) {
      const specifier = moduleRequest?.value
      const exported = exportName.name ?? 'default'
      if (specifier !== undefined && !isType) syntax.requests.push(specifier)
      if (specifier !== undefined && String(importName.kind) === 'AllButDefault') syntax.stars.push(specifier)
      else if (specifier === undefined || importName.name === null) {
        const isMarked = isType && !/^export\s+declare/.test(text.slice(statement.start, statement.start + 20))
        const local = localName.name ?? ''
        syntax.exports.push([exported, isMarked || declaresOnlyType(text, local) ? 'type' : 'value'])
      } else {
        // For a default import that is exported again, the parser gives the local name as the imported one.
        const first = syntax.bindings.find((binding) => binding.start === importName.start)
        const binding = first ?? { specifier, name: importName.name, start }
        syntax.exports.push([exported, isType ? 'type' : binding])
        if (!isType && !imported.has(statement.start)) syntax.bindings.push(binding)
      }
    }
  }
  // TypeScript's own `import a = require()` and `export =` are CommonJS.
  const hasStatements = module.staticImports.length + module.staticExports.length > 0
  if (!hasStatements && /^\s*(export\s*=|import\s+\w+\s*=\s*require)/m.test(text)) syntax.isModule = false
  return syntax
}

function declaresOnlyType(text: string, name: string): boolean {
  const declares = (keywords: string, next: string): boolean =>
    new RegExp(`\\b(${keywords})\\s+${name.replaceAll('$', '\\$')}\\s*${next}`).test(text)
  if (!name || !(text.includes(`type ${name}`) || text.includes(`interface ${name}`))) return false
  const isType = declares('type', '[<=]') || declares('interface', '([<{]|extends)')
  // A value of the same name may also be bound by a pattern.
  const pattern = '(const|let|var)\\s*[{[][^=;]*'
  return isType && !declares(`const|let|var|class|function\\*?|enum|namespace|${pattern}`, '\\b')
}
