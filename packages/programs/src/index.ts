export { projectCache } from './cache-directory.ts'
export type { FileData } from './coverage.ts'
export { toDefine } from './define.ts'
export {
  type Bin,
  type Circumstances,
  preloadCompiler,
  type PreparedProgram,
  preparePrograms,
  programInputs,
  type ProgramOptions,
  runsInNode,
} from './prepare.ts'
export type { Alias } from './plan.ts'

/** Loads what turns V8's counts into those of source files. Its libraries are heavy, and few runs need them. */
export function loadCoverage(): Promise<typeof import('./coverage.ts')> {
  return import('./coverage.ts')
}
