import fs from 'node:fs'
import type { Profiler } from 'node:inspector'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { mergeScriptCovs } from '@bcoe/v8-coverage'
import { codeOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import convert from 'ast-v8-to-istanbul'
import { findToolchain, loadToolchain } from './build/toolchain.ts'
import { COMPILED_EXTENSION, isDependency, needsCompiling } from './plan.ts'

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

/** Adds up the files that Node wrote for `NODE_V8_COVERAGE`. `isStale` says whether a file has changed since a count. */
export function readDumps(dumps: string[], isStale: (file: string, time: number) => boolean): Counted[] {
  const compiledIn = new Map<string, Map<string, string>>()
  const all = new Map<string, Counted>()
  for (const dump of dumps) {
    const time = fs.statSync(dump).mtimeMs
    const directory = path.dirname(dump)
    const compiled = compiledIn.get(directory) ?? readCompiled(directory)
    compiledIn.set(directory, compiled)
    for (const script of ownScriptsIn(dump)) {
      const file = script.url.startsWith('file:') ? fileURLToPath(script.url) : script.url
      const key = compiled.has(file) ? directory + file : file
      const known = all.get(key)
      if (!path.isAbsolute(file) || (!known && !statOf(file)) || isStale(file, time)) continue
      const code = known?.code ?? compiled.get(file) ?? readUnlessGone(file)
      if (code === undefined) continue
      const merged = mergeScriptCovs(known ? [known.script, script] : [script])
      all.set(key, { file, code, script: merged, since: Math.min(time, known?.since ?? time) })
    }
  }
  return [...all.values()]
}

/** The code that the launcher ran in place of each source. */
function readCompiled(directory: string): Map<string, string> {
  const names = fs.readdirSync(directory).filter((name) => name.endsWith(COMPILED_EXTENSION))
  return new Map(names.flatMap((name) => readJson<[string, string][]>(readCode(path.join(directory, name))) ?? []))
}

/** Nearly all of a dump is about Node and the dependencies, so it is cut into scripts before any is parsed. */
function ownScriptsIn(dump: string): Profiler.ScriptCoverage[] {
  const bytes = fs.readFileSync(dump)
  const scripts: Profiler.ScriptCoverage[] = []
  const opening = '{"scriptId":'
  for (let start = bytes.indexOf(opening), next = 0; start >= 0; start = next) {
    next = bytes.indexOf(opening, start + 1)
    const head = bytes.toString('utf8', start, bytes.indexOf('"functions":', start))
    if (/"url":"(node:|")/.test(head) || isDependency(head)) continue
    const end = next >= 0 ? next - 1 : bytes.indexOf('],"timestamp":', start)
    const script = readJson<Profiler.ScriptCoverage>(bytes.toString('utf8', start, end))
    if (script) scripts.push(script)
  }
  return scripts
}

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the caller says what the text holds
function readJson<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) as T
  } catch {
    // The process was killed as it wrote this.
    return undefined
  }
}

/** A script may lie in a scratch directory, which a guardian is removing at this very moment. */
function readUnlessGone(file: string): string | undefined {
  try {
    return readCode(file)
  } catch (error) {
    // Windows gives EPERM for a file whose removal has begun.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EPERM') return undefined
    throw error
  }
}

export function readCode(file: string): string {
  return fs.readFileSync(file, 'utf8')
}

/**
 * The statements, functions and branches of each wanted source of a script, with their counts. `code` may also be the
 * text of a TypeScript file that nothing ran, or that Node ran by blanking its types.
 */
export async function toSources(
  { file, code }: Pick<Counted, 'file' | 'code'>,
  functions: Profiler.FunctionCoverage[],
  isWanted: (file: string) => boolean,
): Promise<FileData[]> {
  const sourceMap = sourceMapOf(file, code)
  const sources = sourceMap?.sources.flatMap((url) => (url?.startsWith('file:') ? fileURLToPath(url) : [])) ?? [file]
  if (!sources.some(isWanted)) return []
  const name = needsCompiling(file) && !sourceMap ? file : 'counted.js'
  const { parseSync } = loadToolchain(findToolchain())
  const ast = parseSync(name, code, { sourceType: 'unambiguous', preserveParens: false }).program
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
