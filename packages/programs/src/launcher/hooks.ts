import fs from 'node:fs'
import { createRequire, isBuiltin, type LoadHook, Module, type ResolveHook } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { Compiler } from '../compile.ts'
import { isDependency, needsCompiling, type Recipe } from '../recipe.ts'
import { type ImportKind, Resolver, type Tools } from '../resolver.ts'
import type { Compilable } from './builtins.ts'

// Node's module hooks, for TypeScript that is in no bundle. Node 20 runs them in a thread of their own.

const require = createRequire(import.meta.url)
let compiler: Compiler
let resolver: Resolver | undefined

export function configure(recipe: Recipe): void {
  if (resolver) return
  const tools = require(recipe.toolchain.tools) as Tools
  compiler = new Compiler(tools)
  resolver = new Resolver(tools, recipe)
}

export { configure as initialize }

export function find(specifier: string, importer: string, kind: ImportKind): string | undefined {
  // The helpers that compiled code may need, for decorators and `using`.
  if (specifier.startsWith('@oxc-project/runtime/'))
    return resolver?.resolve(specifier, import.meta.filename, 'require')?.path
  if (isBuiltin(specifier) || isDependency(importer)) return undefined
  return resolver?.resolve(specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier, importer, kind)?.path
}

export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL, conditions } = context
  const isPlain = parentURL?.startsWith('file:') && !/.[?#]/.test(specifier)
  const kind = [...conditions].includes('require') ? 'require' : 'import'
  const found = isPlain && find(specifier, fileURLToPath(parentURL ?? ''), kind)
  if (!found) return next(specifier, context)
  const isJson = kind === 'import' && found.endsWith('.json')
  return { url: pathToFileURL(found).href, shortCircuit: true, ...(isJson && { importAttributes: { type: 'json' } }) }
}

export const load: LoadHook = (url, context, next) => {
  const file = url.startsWith('file:') ? fileURLToPath(url) : ''
  if (!needsCompiling(file)) return next(url, context)
  const { code, isModule } = compiler.compile(file, fs.readFileSync(file, 'utf8'))
  // Without a source, Node hands CommonJS to `require`, and so to `requireSource`.
  const source = isModule || 'registerHooks' in Module ? code : undefined
  return { format: isModule ? 'module' : 'commonjs', source, shortCircuit: true }
}

export const inThread: object = { resolve, load }

export function requireSource(module: Compilable, file: string): void {
  const requireFile = module.require.bind(module)
  module.require = (id: string): unknown => requireFile(find(id, file, 'require') ?? id)
  module._compile(compiler.compile(file, fs.readFileSync(file, 'utf8')).code, file)
}
