// What the build of a program and its launcher agree on. Every run of a program loads this, so it imports nothing.

/** An entry of Vite's `resolve.alias`. A pattern is kept as text, since this travels as JSON. */
export interface Alias {
  find: string | { source: string; flags: string }
  replacement: string
}

/** Everything that decides how a program's sources are found and compiled, besides the files on disk. */
export interface Recipe {
  root: string
  entry: string
  aliases: Alias[]
  define: Record<string, string>
  /** From `--conditions` in `nodeArgs`. */
  conditions: string[]
  bundle: boolean | undefined
  /** The module that has Rolldown's parser, transformer and resolver. */
  toolchain: string
  /** The directory where compiled code is kept. */
  cache: string
}

export type ImportKind = 'import' | 'require'

/** The file that an import means, where Node alone would find another or none. */
export interface Redirect {
  file: string
  /** It is JSON that a bundler would let the importer use as an ES module. */
  isJsonModule?: boolean
}

/** A source file as JavaScript. */
export interface Compiled {
  format: 'module' | 'commonjs'
  code: string
  /** The source map's `mappings`. */
  mappings: string
  /** What Node would let an ES module import from it by name, if it is CommonJS. */
  exportNames?: string[]
}

/** What the launcher is told. Whatever is missing from it, the launcher works out when it is needed. */
export interface Plan {
  recipe: Recipe
  /** By `importKey`. Null leaves the import to Node. */
  redirects: Record<string, Redirect | null>
  /** The source, the code and the mappings of each module are parts of the pack, under these numbers. */
  modules: Record<string, Omit<Compiled, 'code' | 'mappings'> & { parts: [number, number, number] }>
  /** The packages that run from their sources, whoever imports them. */
  linked: string[]
  /** The directory of the package under test. */
  home: string
  /** The flags that start Node with the launcher. */
  flags: string[]
  /** Where the program writes what it executes, if coverage is being collected. */
  coverage: string | undefined
}

export const PLAN_FILE = 'plan'
export const INTERNALS_FLAG = '--expose-internals'
/** The flags that may give Node a loader of the user's, which can resolve any import in any way. */
export const LOADER_FLAGS: RegExp = /(?<!\S)(--(experimental-)?loader|--import|--require|-r)\b/
/** When coverage is collected, a file with this extension holds the path of a source and the code that ran in its place. */
export const COMPILED_EXTENSION = '.compiled'

export function importKey(specifier: string, importer: string, kind: ImportKind): string {
  return `${kind}\0${importer}\0${specifier}`
}

export function isJavaScript(file: string): boolean {
  return /\.[cm]?js$/.test(file)
}

/** Whether Node cannot be left to load the file by itself. */
export function needsCompiling(file: string): boolean {
  return /\.([cm]?ts|[jt]sx)$/.test(file)
}

export function isDependency(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file)
}

/** Whether a specifier names a file, rather than a package or an alias. */
export function isPathLike(specifier: string): boolean {
  return /^(\.\.?([\\/]|$)|[\\/]|[a-z]:[\\/]|file:)/i.test(specifier)
}

export function packageNameOf(specifier: string): string {
  return /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? ''
}

/** The files that TypeScript means by an import of each extension, in order. */
export const SOURCE_EXTENSIONS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs'],
  '.cjs': ['.cts', '.cjs'],
}

/** The files that a path may mean, in order: `worker.js` may stand for `worker.ts`. */
export function sourceCandidates(file: string): string[] {
  const extension = /\.\w+$/.exec(file)?.[0] ?? ''
  return SOURCE_EXTENSIONS[extension]?.map((each) => file.slice(0, -extension.length) + each) ?? [file]
}

/** The comment that ties compiled code to the source at `url`. A debugger wants the source's text too. */
export function sourceMapComment(url: string, mappings: string, source?: string): string {
  const map = JSON.stringify({ version: 3, sources: [url], sourcesContent: source && [source], names: [], mappings })
  return `\n//# source${'MappingURL'}=data:application/json;base64,${Buffer.from(map).toString('base64')}\n`
}
