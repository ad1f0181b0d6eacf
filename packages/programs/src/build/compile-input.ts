import type { Compiled } from '../plan.ts'

/** Everything that decides what a source compiles to. */
export interface CompileInput {
  text: string
  /** With its dot. */
  extension: string
  format: Compiled['format']
  /** The `compilerOptions` of its `tsconfig.json`. */
  options: Record<string, unknown>
  define: Record<string, string>
  /** Only where the code depends on types. Then TypeScript compiles it. */
  related: RelatedModule[] | undefined
  /** It gets `__dirname`, `__filename` and `require`, as in a bundle. */
  hasCommonJsGlobals: boolean
  /** It gets `import.meta.main` on a Node that has none. */
  hasMain: boolean
}

/** A module as TypeScript is shown it. Each specifier leads to a place in the list that it is part of. */
export interface RelatedModule {
  text: string
  extension: string
  imports: Record<string, number>
}
