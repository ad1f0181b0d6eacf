import { MagicString } from 'magic-string'
import { BUNDLE_FILE, HOST, IMPORT, IMPORT_META } from '../recipe.ts'
import type { Tools } from '../resolver.ts'

/**
 * Turns an ES module that imports only Node's own modules into a script: one async function. That starts as quickly as
 * CommonJS and takes V8's code cache on every version of Node, and yet may use `await` at its top level.
 *
 * The first line of `code` must be one that maps to no source. No other token moves, so its source map still holds.
 */
export function wrapAsScript({ parseSync }: Tools, code: string): string {
  // Imports are hoisted, so it is mostly enough to parse up to the first comment that names a module.
  const last = [...code.matchAll(/^import\b|(?<![\w.])import\s*[(.]/gm)].at(-1)?.index ?? 0
  const early = parseSync('bundle.mjs', code.slice(0, code.indexOf('\n\n//', last) + 1 || undefined))
  const { staticImports, dynamicImports, importMetas } = (early.errors[0] ? parseSync('bundle.mjs', code) : early)
    .module
  const text = new MagicString(code)
  for (const { start } of dynamicImports) text.update(start, start + IMPORT.length, IMPORT)
  for (const { start, end } of importMetas) text.update(start, end, IMPORT_META.padEnd(end - start))
  const declarations = staticImports.flatMap(({ start, end, moduleRequest, entries }) => {
    text.update(start, end, code.slice(start, end).replace(/./g, ' '))
    const id = JSON.stringify(moduleRequest.value)
    return entries.map(({ importName: { kind, name }, localName }) => {
      const whole = `process.getBuiltinModule(${id})`
      const member = name && name !== 'default' ? `${whole}[${JSON.stringify(name)}]` : whole
      return `const ${localName.value} = ${String(kind) === 'NamespaceObject' ? `${HOST}.namespace(${whole})` : member};`
    })
  })
  const head = `(async function (${HOST}, ${IMPORT}, ${IMPORT_META}) { 'use strict'; ${declarations.join(' ')}`
  return `${head}${text.toString().replace(/^export \{\s*\};\s*$(?![^])/m, '')}\n})\n//# sourceMappingURL=${BUNDLE_FILE}.map\n`
}
