// Not imports: the build would wrap each in a copy of all its properties, which takes time and cannot be patched.

export const fs: typeof import('node:fs') = process.getBuiltinModule('fs')
export const path: typeof import('node:path') = process.getBuiltinModule('path')
export const url: typeof import('node:url') = process.getBuiltinModule('url')
export const Module: typeof import('node:module') = process.getBuiltinModule('module')

/** A CommonJS module, with the method that every `require` hook calls. */
export type Compilable = NodeJS.Module & { _compile: (code: string, file: string) => unknown }
