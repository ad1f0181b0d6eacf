import { type NativeCall, openLibrary } from '../native.ts'

let opened: { call: NativeCall | undefined } | undefined

/** Calls the functions that Node is linked with. Returns undefined if optional dependencies were left out. */
export function systemCalls(): NativeCall | undefined {
  try {
    opened ??= { call: openLibrary('') }
  } catch {
    opened = { call: undefined }
  }
  return opened.call
}
