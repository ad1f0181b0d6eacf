import { createRequire } from 'node:module'
import { ScriptError } from '@testscript/runtime/errors'
import { interceptWarnings } from '../warnings.ts'

export type Tools = typeof import('rolldown/experimental')

/** Finds Rolldown's tools, without loading them: in Vite's own copy or, under a Vite that has none, the project's. */
export function findToolchain(): string {
  const own = createRequire(import.meta.url)
  const places = [() => createRequire(createRequire(own.resolve('vitest/package.json')).resolve('vite')), () => own]
  for (const place of places) {
    try {
      return place().resolve('rolldown/experimental')
    } catch {
      continue
    }
  }
  throw new ScriptError(
    'setup',
    'running TypeScript needs Rolldown, which comes with Vite 8; add rolldown to your devDependencies',
  )
}

export function loadToolchain(toolchain: string): Tools {
  // Node 22.12 warns that `require` of an ES module is experimental.
  return interceptWarnings(() => createRequire(import.meta.url)(toolchain) as Tools)
}
