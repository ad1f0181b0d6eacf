import { createRequire } from 'node:module'
import { ScriptError } from '@testscript/runtime'
import type { Toolchain } from './recipe.ts'

/** Finds Rolldown, without loading it: Vite's own copy or, under a Vite that has none, the project's. */
export function findToolchain(): Toolchain {
  const own = createRequire(import.meta.url)
  const places = [() => createRequire(createRequire(own.resolve('vitest/package.json')).resolve('vite')), () => own]
  for (const place of places) {
    try {
      const { resolve } = place()
      return { bundler: resolve('rolldown'), tools: resolve('rolldown/experimental') }
    } catch {
      continue
    }
  }
  throw new ScriptError('setup', 'running TypeScript needs Rolldown, which comes with Vite 8: npm install -D rolldown')
}
