// What the builder of a program and its launcher agree on. The launcher loads this, so it imports nothing.

/** An entry of Vite's `resolve.alias`. A pattern is kept as text, since this travels as JSON. */
export interface Alias {
  find: string | { source: string; flags: string }
  replacement: string
}

/** All that decides how an import is resolved, besides the files on disk. */
export interface Resolution {
  root: string
  aliases: Alias[]
  /** From `--conditions` in `nodeArgs`. */
  conditions: string[]
}

/** Where the modules of the bundler are. */
export interface Toolchain {
  bundler: string
  /** Its parser, transformer and resolver. */
  tools: string
}

/** All that a build depends on, besides the files that it reads. */
export interface Recipe extends Resolution {
  entry: string
  /** Without a bundle, each TypeScript file is compiled as Node loads it. */
  bundle: boolean
  /** Keep every statement, and tell where each came from. */
  coverage: boolean
  toolchain: Toolchain
}

/** What a bundle is given, under the name `HOST`, in place of what Node gives each module. */
export const HOST = '__testscript'
/** These stand in a bundle for `import` in `import()` and for `import.meta`. They are as long, so no column moves. */
export const IMPORT = '$mport'
export const IMPORT_META = '$mport_meta'

export const THREADS_FLAG = '--v8-pool-size='
export const PRELOAD_FILE = 'preload.cjs'
export const BUNDLE_FILE = 'bundle.js'

function isTypeScript(file: string): boolean {
  return /\.([cm]?ts|tsx)$/.test(file)
}

export function isJavaScript(file: string): boolean {
  return /\.[cm]?js$/.test(file)
}

/** Whether Node cannot be left to load the file by itself. */
export function needsCompiling(file: string): boolean {
  return isTypeScript(file) || file.endsWith('.jsx')
}

export function isDependency(file: string): boolean {
  return file.includes('/node_modules/')
}

/** The files that TypeScript means by an import of each extension, in order. */
export const SOURCE_EXTENSIONS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx'],
  '.mjs': ['.mts', '.mjs'],
  '.cjs': ['.cts', '.cjs'],
}
