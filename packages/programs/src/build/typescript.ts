// TypeScript's own compiler, for what Rolldown's transformer cannot write: CommonJS, and code that depends on types.
// This is built into a file of its own, which is loaded only when such a source has changed.
import ts from 'typescript'
import type { CompileInput } from './compile-input.ts'

export interface Transpiled {
  code: string
  map: string
  error?: { message: string; start: number }
}

/** The options that alter what a file compiles to, given its format. */
const EMIT_OPTIONS =
  /^(alwaysStrict|strict|strictNullChecks|esModuleInterop|.*Decorator.*|jsx.*|useDefineForClassFields|verbatimModuleSyntax|isolatedModules|importsNotUsedAsValues)$/

/** The only built-in types that a decorator's metadata cannot name without a declaration. */
const LIBRARY = 'interface Array<T> {} interface ReadonlyArray<T> {}'

export function transpile({ text, extension, format, options, related }: CompileInput): Transpiled {
  const chosen = Object.entries(options).filter(([name]) => EMIT_OPTIONS.test(name))
  // With `commonjs`, `import()` becomes `require`. With the others it stays.
  const isOld = format === 'commonjs' && String(options.module).toLowerCase() === 'commonjs'
  const json = {
    ...Object.fromEntries(chosen),
    module: isOld ? 'commonjs' : 'node16',
    target: 'es2022',
    sourceMap: true,
    // A file that Rolldown compiles reads them as it runs.
    preserveConstEnums: true,
    noCheck: true,
    noLib: true,
    types: [],
  }
  const modules = [{ text, extension, imports: {}, ...related?.[0] }, ...(related?.slice(1) ?? [])]
  const names = modules.map(
    (each, index) => `/${index}${each.extension.replace(/\.[cm]ts$/, '.ts').replace('.jsx', '.tsx')}`,
  )
  const texts = new Map(names.map((name, index) => [name, index === 0 ? text : modules[index]?.text]))
  texts.set('/package.json', JSON.stringify({ type: format })).set('/library.d.ts', LIBRARY)

  const written = { code: '', map: '{}' }
  const host: ts.CompilerHost = {
    getSourceFile: (name, settings) => ts.createSourceFile(name, texts.get(name) ?? '', settings),
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text: specifier }) => {
        const imports: Record<string, number> = modules[names.indexOf(importer)]?.imports ?? {}
        const name = names[imports[specifier] ?? -1]
        return { resolvedModule: name ? { resolvedFileName: name, extension: name.replace(/^\/\d+/, '') } : undefined }
      }),
    writeFile: (name, content) => (written[name.endsWith('.map') ? 'map' : 'code'] = content),
    readFile: (name) => texts.get(name),
    fileExists: (name) => texts.has(name),
    getDefaultLibFileName: () => '/library.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
  }
  const [name = ''] = names
  const program = ts.createProgram([name, '/library.d.ts'], ts.convertCompilerOptionsFromJson(json, '').options, host)
  const source = program.getSourceFile(name)
  const [first] = program.getSyntacticDiagnostics(source)
  program.emit(source)
  return {
    code: written.code.replace(/\/\/# sourceMappingURL=0\.js\.map$/, ''),
    map: written.map,
    error: first && { message: ts.flattenDiagnosticMessageText(first.messageText, '\n'), start: first.start },
  }
}
