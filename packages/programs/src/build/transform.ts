import { createRequire } from 'node:module'
import { shippedFile } from '@testscript/runtime/files'
import type { Compiled } from '../plan.ts'
import type { CompileInput } from './compile-input.ts'
import { BuildError, locate } from './errors.ts'
import type { Tools } from './toolchain.ts'
import type * as TypeScript from './typescript.ts'

type CompilerOptions = NonNullable<Parameters<Tools['transformSync']>[2]>

const COMMONJS_GLOBALS = {
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
  require: 'import.meta.require',
}
const MAIN = "import.meta.main ??= import.meta.filename === globalThis.process[Symbol.for('testscript.main')];"
const REQUIRE = "import.meta.require = globalThis.process.getBuiltinModule('module').createRequire(import.meta.url);"
const MODULE = 'import.meta.module = {}; if (import.meta.main) import.meta.require.main = import.meta.module;'

/** Compiles one source. `file` is only for errors. */
export function transform(tools: Tools, file: string, job: CompileInput): Compiled {
  const { text, extension, format, options } = job
  const run = (name: string, source: string, more: CompilerOptions): Compiled => {
    const { code, map, errors } = tools.transformSync(name, source, { sourcemap: true, sourceType: 'module', ...more })
    const [error] = errors as (Error & { loc?: { line: number; column: number } })[]
    if (!error) return { format, code, mappings: map?.mappings ?? '' }
    throw new BuildError(error.message, { file, line: error.loc?.line ?? 1, column: (error.loc?.column ?? 0) + 1 })
  }
  const isByTypeScript = !extension.endsWith('js') && (format === 'commonjs' || job.related !== undefined)
  const { code: source, inputMap } = isByTypeScript ? transpile(file, job) : { code: text, inputMap: undefined }
  if (format === 'commonjs') {
    if (Object.keys(job.define).length === 0) return { format, code: source, mappings: inputMap?.mappings ?? '' }
    const sourceType = source.includes('import.meta') ? 'module' : 'commonjs'
    return run('source.js', source, { define: job.define, inputMap, tsconfig: false, sourceType })
  }

  const asksMain = job.hasCommonJsGlobals && /\brequire\.main\b/.test(text)
  const { code, mappings } = run(isByTypeScript ? 'source.js' : `source${extension}`, source, {
    inputMap,
    target: `node${process.versions.node}`,
    tsconfig: { compilerOptions: options },
    define: {
      ...(job.hasCommonJsGlobals && COMMONJS_GLOBALS),
      ...(asksMain && { module: 'import.meta.module' }),
      ...job.define,
    },
  })
  const prelude = [
    asksMain || (job.hasMain && code.includes('import.meta.main')) ? MAIN : '',
    job.hasCommonJsGlobals && (asksMain || code.includes('import.meta.require')) ? REQUIRE : '',
    asksMain ? MODULE : '',
  ].join('')
  return prelude
    ? { format, code: `${prelude}\n${code.replace(/^#!/, '//')}`, mappings: `;${mappings}` }
    : { format, code, mappings }
}

function transpile(file: string, job: CompileInput): { code: string; inputMap: CompilerOptions['inputMap'] } {
  const compiler = createRequire(import.meta.url)(shippedFile('dist/typescript.cjs')) as typeof TypeScript
  const { code, map, error } = compiler.transpile(job)
  if (error) throw new BuildError(error.message, locate(file, job.text, error.start))
  return { code, inputMap: JSON.parse(map) as CompilerOptions['inputMap'] }
}

/**
 * Lets compiled code import any property of a CommonJS module by name, as a bundle does. `honoursEsModule` makes the
 * default import that module's `default` if it has `__esModule`. Each import is on a line of its own, so no mapping moves.
 */
export function importAsBundled(tools: Tools, code: string, specifiers: string[], honoursEsModule: boolean): string {
  const { staticImports, staticExports } = tools.parseSync('source.mjs', code).module
  const starts = new Set(staticImports.map(({ start }) => start))
  const statements = [
    ...staticImports.map(({ start, end, moduleRequest, entries }) => ({
      start,
      end,
      specifier: moduleRequest.value,
      names: entries.map(({ importName, localName }) => ({ ...importName, local: localName.value, exported: null })),
    })),
    ...staticExports
      .filter(({ start, entries }) => !starts.has(start) && entries.every(({ exportName }) => exportName.name))
      .map(({ start, end, entries }) => ({
        start,
        end,
        specifier: entries[0]?.moduleRequest?.value ?? '',
        names: entries.map((each) => ({
          ...each.importName,
          local: `__${each.start}`,
          exported: each.exportName.name,
        })),
      })),
  ]
  let result = code
  for (const { start, end, specifier, names } of statements.sort((a, b) => b.start - a.start)) {
    if (!specifiers.includes(specifier)) continue
    const whole = `__imported${start}`
    const own = honoursEsModule ? `${whole}?.__esModule ? ${whole}.default : ${whole}` : whole
    const declarations = names.map(({ kind, name, local, exported }) => {
      const member = name && name !== 'default' ? `${whole}[${JSON.stringify(name)}]` : own
      const value = /^(NamespaceObject|All)$/.test(kind) ? `{ default: ${own}, ...${whole} }` : member
      return `var ${local} = ${value};${exported ? `export { ${local} as ${JSON.stringify(exported)} };` : ''}`
    })
    const statement = `import ${whole} from ${JSON.stringify(specifier)};`
    result = result.slice(0, start) + statement + declarations.join('') + result.slice(end)
  }
  return result
}
