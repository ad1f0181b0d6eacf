// The entry point `vitest-testscript`.
export type * from './options/types.ts'
export { testscript as default, testscript } from './plugin.ts'
