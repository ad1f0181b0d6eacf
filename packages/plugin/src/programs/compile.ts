import { pathToFileURL } from 'node:url'
import type { Tools } from './resolver.ts'

/** What a bundle gives an ES module and Node does not, or not on every version. */
const SHIMS: Record<string, string> = {
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
  require: "process.getBuiltinModule('module').createRequire(import.meta.url)",
}
const MAIN = "import.meta.main ??= import.meta.filename === globalThis[Symbol.for('testscript.main')];"

/** One TypeScript file as JavaScript, with its source map inline. The same text always gives the same code. */
export function compileFile(tools: Tools, file: string, text: string): { code: string; isModule: boolean } {
  const isModule =
    file.endsWith('.mts') || (!file.endsWith('.cts') && tools.parseSync(file, text).module.hasModuleSyntax)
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
  const head = [...shims, isModule && code.includes('import.meta.main') ? MAIN : ''].join('')
  const shifted = { ...map, sources: [pathToFileURL(file).href], mappings: `;${map?.mappings}` }
  const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(shifted)).toString('base64')}`
  return { code: `${head}\n${code.replace(/^#!/, '//')}\n//# source${'MappingURL'}=${inline}\n`, isModule }
}
