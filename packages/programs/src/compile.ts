import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { isDependency } from './recipe.ts'
import type { Tools } from './resolver.ts'

/** What a bundle gives an ES module and Node does not, or not on every version. */
const SHIMS: Record<string, string> = {
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
  require: "process.getBuiltinModule('module').createRequire(import.meta.url)",
}
const MAIN = "import.meta.main ??= import.meta.filename === globalThis[Symbol.for('testscript.main')];"
/** For TypeScript that imports, but is written to be compiled to CommonJS. */
const REQUIRE_MAIN = 'var module = {}; if (import.meta.main) require.main = module;'

/** Compiles TypeScript one file at a time. The same text always gives the same code, which coverage counts on. */
export class Compiler {
  readonly #tools: Tools
  readonly #resolver: InstanceType<Tools['ResolverFactory']>

  constructor(tools: Tools) {
    this.#tools = tools
    this.#resolver = new tools.ResolverFactory({ moduleType: true, conditionNames: ['node', 'import'] })
  }

  /** The file as JavaScript, with its source map inline. */
  compile(file: string, text: string): { code: string; isModule: boolean } {
    const isDeclared = String(this.#resolver.sync('/', file).moduleType) === 'module'
    const isModule = isDeclared || this.#hasModuleSyntax(file, text)
    const { code, map, errors } = this.#tools.transformSync(file, text, {
      sourcemap: true,
      sourceType: isModule ? 'module' : 'commonjs',
      target: `node${process.versions.node}`,
    })
    if (errors[0]) throw new SyntaxError(errors[0].message)
    const body = (isModule ? this.#importAsRequired(file, code, isDeclared) : code).replace(/^#!/, '//')
    const shifted = { ...map, sources: [pathToFileURL(file).href], mappings: `;${map?.mappings}` }
    const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(shifted)).toString('base64')}`
    return { code: `${isModule ? shimsFor(code) : ''}\n${body}\n//# source${'MappingURL'}=${inline}\n`, isModule }
  }

  #hasModuleSyntax(file: string, text: string): boolean {
    if (file.endsWith('.cts')) return false
    const { hasModuleSyntax, staticImports, staticExports } = this.#tools.parseSync(file, text).module
    const isTypeScriptsOwn = /^\s*(export\s*=|import\s+\w+\s*=\s*require)/m.test(text)
    return staticImports.length + staticExports.length > 0 || (hasModuleSyntax && !isTypeScriptsOwn)
  }

  /** A bundle may import any property of JSON and, if written for CommonJS, of a CommonJS package. Node is stricter. */
  #importAsRequired(file: string, code: string, isDeclared: boolean): string {
    let result = code
    const imports = this.#tools.parseSync('compiled.mjs', code).module.staticImports
    for (const { start, end, moduleRequest, entries } of imports.toReversed()) {
      const found = this.#resolver.sync(path.dirname(file), moduleRequest.value)
      const isCommonJs = !isDeclared && isDependency(found.path ?? '') && String(found.moduleType) !== 'module'
      if (!isCommonJs && !moduleRequest.value.endsWith('.json')) continue
      const whole = `__imported${start}`
      const declarations = entries.map(({ importName: { kind, name }, localName }) => {
        const own = `${whole}?.__esModule ? ${whole}.default : ${whole}`
        const member = name && name !== 'default' ? `${whole}[${JSON.stringify(name)}]` : own
        return `var ${localName.value} = ${String(kind) === 'NamespaceObject' ? whole : member};`
      })
      const statement = `import ${whole} from ${JSON.stringify(moduleRequest.value)};`
      result = result.slice(0, start) + statement + declarations.join('') + result.slice(end)
    }
    return result
  }
}

function shimsFor(code: string): string {
  const isDeclared = (name: string): boolean =>
    new RegExp(`(const|let|var|function|as|import)[\\s{]+${name}\\b`).test(code)
  const shims = Object.entries(SHIMS)
    .filter(([name]) => code.includes(name) && !isDeclared(name))
    .map(([name, value]) => `var ${name} = ${value};`)
  const asksMain = /\brequire\.main\b/.test(code) && !isDeclared('require') && !isDeclared('module')
  if (asksMain || code.includes('import.meta.main')) shims.push(MAIN, asksMain ? REQUIRE_MAIN : '')
  return shims.join('')
}
