import { pathToFileURL } from 'node:url'
import type { Tools } from './resolver.ts'

/** What a bundle gives an ES module and Node does not, or not on every version. */
const SHIMS: Record<string, string> = {
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
  require: "process.getBuiltinModule('module').createRequire(import.meta.url)",
}
/** For TypeScript that imports, but is written to be compiled to CommonJS. */
const REQUIRE_MAIN = 'var module = {}; if (import.meta.main) require.main = module;'
const MAIN = "import.meta.main ??= import.meta.filename === globalThis[Symbol.for('testscript.main')];"

/** One TypeScript file as JavaScript, with its source map inline. The same text always gives the same code. */
export function compileFile(tools: Tools, file: string, text: string): { code: string; isModule: boolean } {
  const isModule = isEsModule(tools, file, text)
  const { code, map, errors } = tools.transformSync(file, text, {
    sourcemap: true,
    sourceType: isModule ? 'module' : 'commonjs',
    target: `node${process.versions.node}`,
  })
  if (errors[0]) throw new SyntaxError(errors[0].message)
  const shims = Object.entries(isModule ? SHIMS : {})
    .filter(
      ([name]) => code.includes(name) && !new RegExp(`(const|let|var|function|as|import)[\\s{]+${name}\\b`).test(code),
    )
    .map(([name, value]) => `var ${name} = ${value};`)
  const asksMain = isModule && /\brequire\.main\b/.test(code)
  if (asksMain || (isModule && code.includes('import.meta.main'))) shims.push(MAIN, asksMain ? REQUIRE_MAIN : '')
  const shifted = { ...map, sources: [pathToFileURL(file).href], mappings: `;${map?.mappings}` }
  const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(shifted)).toString('base64')}`
  return { code: `${shims.join('')}\n${code.replace(/^#!/, '//')}\n//# source${'MappingURL'}=${inline}\n`, isModule }
}

function isEsModule({ parseSync, ResolverFactory }: Tools, file: string, text: string): boolean {
  if (file.endsWith('.cts')) return false
  const { hasModuleSyntax, staticImports, staticExports } = parseSync(file, text).module
  if (staticImports.length + staticExports.length > 0) return true
  if (/^\s*(export\s*=|import\s+\w+\s*=\s*require)/m.test(text)) return false
  return hasModuleSyntax || String(new ResolverFactory({ moduleType: true }).sync('/', file).moduleType) === 'module'
}
