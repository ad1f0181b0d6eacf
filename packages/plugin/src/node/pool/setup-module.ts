import type { CompiledSetup } from '@testscript/engine'
import { relativePath, shippedFile, withSlashes } from '@testscript/runtime/files'
import type * as node from 'vitest/node'

// A runner takes many scripts at once, and has no Vitest in it. So it gets a setup module only if the module cannot tell:
// it must not need Vitest, print, or touch what the whole process shares. In doubt, it stays in Vitest's workers.

/** Node's modules that keep no state for the process, and wait for no other process. */
const BUILTINS =
  /^(node:)?(assert(\/strict)?|buffer|crypto|events|fs(\/promises)?|os|path(\/posix|\/win32)?|querystring|stream(\/promises|\/consumers)?|string_decoder|timers(\/promises)?|url|util|zlib)$/
const IMPORT = '__vite_ssr_import__'
const META = '__vite_ssr_import_meta__'
/** The names that lead to the process, to a module that is not known beforehand, or to what only a worker defines. */
const SHARED =
  /^(process|console|globalThis|global|eval|Function|Atomics|require|module|exports|__dirname|__filename|__vitest.*|__vite_ssr_(dynamic_import|import_meta)__)$/
/** What may be read of them all the same. Vitest sets the variables that are left out in each worker. */
const READABLE = new RegExp(
  `^(process\\.(platform|arch|versions?|execPath|cwd|env\\.(?!VITEST|(MODE|BASE_URL|DEV|PROD|SSR)$)\\w+)|${META}\\.(url|dirname|filename))$`,
)

interface Syntax {
  type: string
  name?: string
  value?: unknown
  computed?: boolean
  operator?: string
  [key: string]: unknown
}

/** The setup module and all that it imports, for the runners. Or else why it needs a worker, as "x.ts imports vitest". */
export async function compileSetup(
  { parseAst }: typeof node,
  project: node.TestProject,
  file: string,
): Promise<CompiledSetup | string> {
  const { ssr } = project.vite.environments
  const compiled: CompiledSetup = { file, modules: new Map(), ownUrls: [] }
  const urls = new Set([`/@fs/${withSlashes(file).replace(/^\//, '')}`])
  // A set visits what is added to it on the way.
  for (const url of urls) {
    const result = await ssr.transformRequest(url)
    const id = (await ssr.moduleGraph.getModuleByUrl(url))?.id
    if (!result || !id) throw new Error(`Vite has no module ${url}`)
    const name = relativePath(project.config.root, id)
    const { imports, shared } = scan(parseAst(result.code) as unknown as Syntax)
    for (const [specifier, names] of imports) {
      if (BUILTINS.test(specifier)) continue
      const target = specifier.startsWith('/') ? (await ssr.moduleGraph.getModuleByUrl(specifier))?.id : undefined
      const isOwn = specifier === 'vitest-testscript/test' || target === withSlashes(shippedFile('dist/test.js'))
      if (isOwn && names.join() === 'defineSetup') compiled.ownUrls.push(specifier)
      else if (isOwn) return `${name} imports more than defineSetup from vitest-testscript/test`
      else if (target && /^(?!.*\/node_modules\/)[^\0?]*\.(m?[jt]s|json)$/.test(target)) urls.add(specifier)
      else return `${name} imports ${/.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(target ?? '')?.[1] ?? specifier}`
    }
    if (shared) return `${name} ${shared}`
    const map = Buffer.from(JSON.stringify(result.map)).toString('base64')
    // The comment is split so that no tool takes it for this file's own.
    const comment = result.map ? ['\n//# source', 'MappingURL=data:application/json;base64,', map].join('') : ''
    compiled.modules.set(url, { id, code: result.code + comment })
  }
  return compiled
}

/** Reads a module as Vite has compiled it. A local variable that has one of the `SHARED` names counts too. */
function scan(program: Syntax): { imports: [string, unknown[]][]; shared: string | undefined } {
  const imports: [string, unknown[]][] = []
  let shared: string | undefined
  const visit = (syntax: Syntax, isWritten: boolean): void => {
    const dotted = dottedName(syntax)
    if (dotted !== undefined) {
      const [root = ''] = dotted.split('.')
      const isChanged = isWritten && (root in globalThis ? dotted !== root : /^__vite_ssr_import_\d/.test(root))
      if (isChanged) shared ??= `changes ${dotted.replace(/^__vite_ssr_import_\d+__\.(default\.)?/, '')}`
      if (READABLE.test(dotted)) return
      if (SHARED.test(root) && syntax.type === 'Identifier')
        shared ??= `uses ${root === META ? 'import.meta' : root.replace('__vite_ssr_dynamic_import__', 'import()')}`
    }
    if (syntax.type === 'CallExpression' && (syntax.callee as Syntax).name === IMPORT) {
      const [source, details] = syntax.arguments as (Syntax & { properties?: { value: { elements?: Syntax[] } }[] })[]
      const names = details?.properties?.[0]?.value.elements ?? []
      imports.push([String(source?.value), names.map(({ value }) => value)])
    }
    for (const [key, children] of Object.entries(syntax)) {
      if ((key === 'key' || key === 'property') && !syntax.computed) continue
      const writes =
        (key === 'left' && /^(Assignment|For(In|Of))/.test(syntax.type)) ||
        (key === 'argument' && (syntax.type === 'UpdateExpression' || syntax.operator === 'delete')) ||
        (isWritten && key !== 'property' && key !== 'right')
      for (const child of [children].flat() as (Syntax | null)[]) if (child?.type) visit(child, writes)
    }
  }
  visit(program, false)
  return { imports, shared }
}

/** `a.b.c`, for a name or a chain of members that starts with one. */
function dottedName(syntax: Syntax): string | undefined {
  if (syntax.type === 'Identifier') return syntax.name
  if (syntax.type !== 'MemberExpression') return undefined
  const object = dottedName(syntax.object as Syntax)
  return object && `${object}.${syntax.computed ? '[…]' : (syntax.property as Syntax).name}`
}
