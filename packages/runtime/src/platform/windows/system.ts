import { messageOf, ScriptError } from '../../errors.ts'
import { type NativeCall, openLibrary } from '../native.ts'

function lazily(library: string): NativeCall {
  let call: NativeCall | undefined
  return (name, ...args) => {
    try {
      call ??= openLibrary(library)
    } catch (error) {
      const advice = 'run "npm install --save-dev --include=optional ffi-rs"'
      throw new ScriptError(
        'setup',
        `on Windows, ending a script's programs needs ffi-rs: ${advice}\n${messageOf(error)}`,
      )
    }
    return call(name, ...args)
  }
}

export const kernel32: NativeCall = lazily('kernel32.dll')
export const ntdll: NativeCall = lazily('ntdll.dll')

/** The layout of the system's structures depends on the size of a pointer. */
export const is32Bit: boolean = process.arch === 'ia32'
