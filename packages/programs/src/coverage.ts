import fs from 'node:fs'
import type { Profiler } from 'node:inspector'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { mergeScriptCovs } from '@bcoe/v8-coverage'
import { statOf } from '@testscript/runtime'
import convert from 'ast-v8-to-istanbul'
import { Compiler } from './compile.ts'
import { BUNDLE_FILE, isDependency, needsCompiling, PRELOAD_FILE } from './recipe.ts'
import type { Tools } from './resolver.ts'
import { findToolchain } from './toolchain.ts'

interface Position {
  line: number
  column: number
}

interface Range {
  start: Position
  end: Position
}

/** Istanbul's record of one file. */
export interface FileData {
  path: string
  statementMap: Record<string, Range>
  fnMap: Record<string, { loc: Range }>
  branchMap: Record<string, { loc: Range; type: string; locations: Range[] }>
  s: Record<string, number>
  f: Record<string, number>
  b: Record<string, number[]>
}

type SourceMap = NonNullable<Parameters<typeof convert>[0]['sourceMap']>

/** What V8 counted in one script, over all the processes that ran it. */
export interface Counted {
  file: string
  code: string
  script: Profiler.ScriptCoverage
  /** When the first of them ended. */
  since: number
}

/** Adds up the files that Node wrote for `NODE_V8_COVERAGE`. `isStale` tells a count that is of a file's former text. */
export function readDumps(dumps: string[], isStale: (file: string, time: number) => boolean): Counted[] {
  const all = new Map<string, Counted>()
  for (const dump of dumps) {
    const time = fs.statSync(dump).mtimeMs
    for (const script of scriptsIn(dump)) {
      const file = script.url.startsWith('file:') ? fileURLToPath(script.url) : script.url
      if (!path.isAbsolute(file) || (isDependency(file) && !isBundle(file)) || !statOf(file)) continue
      if (!isBundle(file) && isStale(file, time)) continue
      const known = all.get(file)
      const code = known?.code ?? readCode(file)
      if (isBundle(file))
        script.functions = script.functions.filter(({ ranges }) => code[ranges[0]?.startOffset ?? 0] !== ' ')
      const merged = mergeScriptCovs(known ? [known.script, script] : [script])
      all.set(file, { file, code, script: merged, since: Math.min(time, known?.since ?? time) })
    }
  }
  return [...all.values()]
}

function scriptsIn(dump: string): Profiler.ScriptCoverage[] {
  try {
    return (JSON.parse(fs.readFileSync(dump, 'utf8')) as { result: Profiler.ScriptCoverage[] }).result
  } catch {
    // The process was killed as it wrote this.
    return []
  }
}

function isBundle(file: string): boolean {
  return path.basename(file) === BUNDLE_FILE && statOf(path.join(path.dirname(file), PRELOAD_FILE)) !== undefined
}

/** Most of a bundle is dependencies, which no report lists. They are blanked out, so that no offset moves. */
export function readCode(file: string): string {
  const code = fs.readFileSync(file, 'utf8')
  if (!isBundle(file)) return code
  // The bundler starts each module with a comment that names it.
  const modules = code.split(/^(?=\/\/(?:#region)? .*\.(?:[cm]?[jt]sx?|json)$|\/\/(?:#region)? \\0)/m)
  const isBlanked = (text: string, index: number): boolean =>
    index < modules.length - 1 && /^\/\/.*node_modules\//.test(text)
  return modules
    .map((text, index) => (isBlanked(text, index) ? text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length)) : text))
    .join('')
}

/** The statements, functions and branches of each wanted source of a script, with their counts. */
export async function toSources(
  { file, code: text }: Pick<Counted, 'file' | 'code'>,
  functions: Profiler.FunctionCoverage[],
  isWanted: (file: string) => boolean,
): Promise<FileData[]> {
  const tools = (await import(pathToFileURL(findToolchain().tools).href)) as Tools
  let code = text
  if (needsCompiling(file)) {
    if (!isWanted(file)) return []
    code = new Compiler(tools).compile(file, code).code
  }
  const sourceMap = sourceMapOf(file, code)
  const sources = sourceMap?.sources.flatMap((url) => (url?.startsWith('file:') ? fileURLToPath(url) : [])) ?? [file]
  if (!sources.some(isWanted)) return []
  const ast = tools.parseSync('counted.js', code, { sourceType: 'unambiguous', preserveParens: false }).program
  const converted = await convert({ code, ast, sourceMap, coverage: { url: pathToFileURL(file).href, functions } })
  return (Object.values(converted) as FileData[]).filter((data) => isWanted(data.path) && !data.path.endsWith('.json'))
}

/** The map that a file names, with its sources as absolute URLs. */
function sourceMapOf(file: string, code: string): SourceMap | undefined {
  const reference = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(code)?.[1]
  if (!reference) return undefined
  const own = pathToFileURL(file)
  const url = new URL(reference, own)
  const isInline = url.protocol === 'data:'
  if (!isInline && (url.protocol !== 'file:' || !statOf(fileURLToPath(url)))) return undefined
  const text = isInline ? Buffer.from(reference.slice(reference.indexOf(',') + 1), 'base64') : fs.readFileSync(url)
  const map = JSON.parse(text.toString()) as SourceMap
  const root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, '/') : ''
  const sources = map.sources.map((source) => new URL(root + (source ?? ''), isInline ? own : url).href)
  return { ...map, sourceRoot: undefined, sources }
}
