// The entry point `vitest-testscript/test`.
export { defineSetup, type Setup } from '@testscript/engine'
export type { BinOptions, CraftosOptions, FileOptions, Options, ShOptions, TxtarOptions } from '@testscript/engine'
export type { Condition, ExecOptions, ExecResult, Script, ScriptCommand, SetupHook } from '@testscript/runtime/script'
export { type Builder, run } from './worker/builder.ts'
export { test } from './worker/fixture.ts'
export type { TestScript } from './worker/test-script.ts'
export type {
  CalledOptions,
  FetchOptions,
  FetchResult,
  RequestedOptions,
  RouteOptions,
  ServerRequest,
  StubCall,
  StubOptions,
} from '@testscript/runtime/script'
