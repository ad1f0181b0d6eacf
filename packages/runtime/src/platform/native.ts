import { createRequire } from 'node:module'
import type * as Ffi from 'ffi-rs'

/** Calls a C function whose result is an `int` or a small handle. A buffer is passed as a pointer, and 0 is `NULL`. */
export type NativeCall = (name: string, ...args: (number | Buffer)[]) => number

/**
 * Opens a library of the system, or with '' Node itself. It throws if ffi-rs, an optional dependency, is missing.
 * Koffi is better known, but has an install script, which pnpm would ask every user on every system to approve.
 */
export function openLibrary(path: string): NativeCall {
  const { DataType, load, open } = createRequire(import.meta.url)('ffi-rs') as typeof Ffi
  const library = `vitest-testscript:${path}`
  open({ library, path })
  const word = process.arch === 'ia32' || process.arch === 'arm' ? DataType.I32 : DataType.I64
  return (funcName, ...paramsValue) => {
    const paramsType = paramsValue.map((value) => (typeof value === 'number' ? word : DataType.U8Array))
    return load({ library, funcName, retType: DataType.I32, paramsType, paramsValue })
  }
}
