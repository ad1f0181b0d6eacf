// TypeScript's own compiler, for the projects that it builds as CommonJS. Rolldown's transformer cannot write that.
// This is built into a file of its own, which is loaded only when such a source has changed.
import ts from 'typescript'

export interface Transpiled {
  code: string
  map: string
  error?: { message: string; start: number }
}

/** The options that alter what a file compiles to, given that it becomes CommonJS. */
const EMIT_OPTIONS =
  /^(alwaysStrict|strict|strictNullChecks|esModuleInterop|.*Decorator.*|jsx.*|useDefineForClassFields|verbatimModuleSyntax|importsNotUsedAsValues)$/

export function toCommonJs(text: string, isJsx: boolean, options: Record<string, unknown>): Transpiled {
  const chosen = Object.entries(options).filter(([name]) => EMIT_OPTIONS.test(name))
  // With `commonjs`, `import()` becomes `require`. With the others it stays.
  const module = String(options.module).toLowerCase() === 'commonjs' ? 'commonjs' : 'node16'
  const json = { ...Object.fromEntries(chosen), module, target: 'es2022', sourceMap: true }
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(text, {
    fileName: isJsx ? 'source.tsx' : 'source.ts',
    compilerOptions: ts.convertCompilerOptionsFromJson(json, '').options,
    reportDiagnostics: true,
  })
  const first = diagnostics?.find(({ file }) => file !== undefined)
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=source\.js\.map$/, ''),
    map: sourceMapText ?? '{}',
    error: first && { message: ts.flattenDiagnosticMessageText(first.messageText, '\n'), start: first.start ?? 0 },
  }
}
