import { Module } from 'node:module'

// Node 22 and later can keep the compiled code of the modules that a worker loads, Vitest's among them.

const node = Module as { enableCompileCache?: (directory: string) => unknown; flushCompileCache?: () => void }

export function useCompileCache(directory: string): void {
  node.enableCompileCache?.(directory)
}

/** Node would do this at an orderly exit, but Vitest kills its workers. It writes only what is new. */
export function saveCompileCache(): void {
  node.flushCompileCache?.()
}
