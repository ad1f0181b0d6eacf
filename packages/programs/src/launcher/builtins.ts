// Not imports: the build would wrap each in a copy of all its properties, which takes time and cannot be patched.

export const buffer: typeof import('node:buffer') = process.getBuiltinModule('buffer')
export const fs: typeof import('node:fs') = process.getBuiltinModule('fs')
export const path: typeof import('node:path') = process.getBuiltinModule('path')
export const url: typeof import('node:url') = process.getBuiltinModule('url')
export const vm: typeof import('node:vm') = process.getBuiltinModule('vm')

/** A CommonJS module, with the method that every `require` hook calls. */
export type Compilable = NodeJS.Module & { _compile: (code: string, file: string, format?: string) => unknown }

/** The parts of the CommonJS loader that are not documented, but that every `require` hook relies on. */
type CommonJsLoader = typeof import('node:module') & {
  _resolveFilename: (request: string, parent: NodeJS.Module | null, isMain?: boolean, options?: object) => string
  _extensions: Record<string, (module: Compilable, file: string) => void>
  prototype: Compilable
  registerHooks?: (hooks: object) => unknown
}

export const Module = process.getBuiltinModule('module') as CommonJsLoader

/** Taken before the program can patch them, as a mock of the file system does. */
export const disk: Pick<typeof fs, 'existsSync' | 'readFileSync' | 'renameSync' | 'statSync' | 'writeFileSync'> = {
  existsSync: fs.existsSync,
  readFileSync: fs.readFileSync,
  renameSync: fs.renameSync,
  statSync: fs.statSync,
  writeFileSync: fs.writeFileSync,
}

/** Like `fileURLToPath`, which is slow enough to matter for a few hundred modules. Nothing for any other URL. */
export function fileOf(href: string): string | undefined {
  if (!href.startsWith('file:')) return undefined
  return path.sep === '/' && /^file:\/\/\/[^%?#]*$/.test(href) ? href.slice(7) : url.fileURLToPath(href)
}

/** Replaces a function with one that is given the original. */
export function wrap<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  make: (original: NonNullable<Owner[Key]>) => Owner[Key],
): void {
  const original = owner[key]
  if (original) owner[key] = make(original)
}

/** Writes a file for later runs as this one ends. They may be reading it, so it is replaced whole. */
export function saveAtExit(file: string, content: () => string | Buffer): void {
  // Node warns of too many listeners, and this one is not the program's.
  if (process.getMaxListeners() > 0) process.setMaxListeners(process.getMaxListeners() + 1)
  process.once('exit', () => {
    try {
      const draft = `${file}-${process.pid}-${process.hrtime.bigint()}`
      disk.writeFileSync(draft, content())
      disk.renameSync(draft, file)
    } catch {
      // If it cannot be saved, the next run is slower, but still right.
    }
  })
}
