// The entry point `vitest-testscript`.
export type { BinOptions, CraftosOptions, FileOptions, Options, ShOptions, TxtarOptions } from '@testscript/engine'
export { testscript as default, testscript } from './node/plugin.ts'
