export type { FileOptions } from '@testscript/runtime/definition'
export { Catalog, type Selection } from './catalog.ts'
export { Engine, type ScriptHandle } from './engine.ts'
export {
  type CraftosOptions,
  DEFAULT_FORMAT,
  formatByExtension,
  formatLoader,
  type FormatName,
  type ShOptions,
  type TxtarOptions,
} from './formats.ts'
export { createHost, type RunOptions, type Surroundings } from './host.ts'
export { type OpenScript, type ScriptFile, ScriptLoader } from './loader.ts'
export { mergeOptions, resolveSettings, type Settings } from './options/settings.ts'
export type { BinOptions, Options } from './options/types.ts'
export { UsageError, validateOptions } from './options/validate.ts'
export { hintsForFormatsOff, loadHeaderCheck, optionsToRun, whyNotRun } from './outside-catalog.ts'
export { type Failure, type Result, toFailure, toResult } from './result.ts'
export type { CompiledSetup } from './runner/protocol.ts'
export { combineSetups, defineSetup, loadSetupModule, readSetupModule, type Setup } from './setup.ts'
