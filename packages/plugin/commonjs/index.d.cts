import type * as esm from '../../../dist/index.js' with { 'resolution-mode': 'import' }

/** Runs `.txtar` scripts, annotated `.sh` files and ComputerCraft Lua tests as Vitest cases. */
declare function testscript(options?: esm.Options): Promise<ReturnType<typeof esm.testscript>>

declare namespace testscript {
  type Options = esm.Options
  export { type Options, testscript, testscript as default }
}

export = testscript
