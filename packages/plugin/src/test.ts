// The entry point `vitest-testscript/test`.
export type { Condition, ExecOptions, ExecResult, Script, ScriptCommand, SetupHook } from '@testscript/runtime'
export { type Builder, run } from './builder.ts'
export { defineSetup, type Setup } from './extensions.ts'
export type * from './options/types.ts'
