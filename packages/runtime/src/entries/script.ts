// The state of a running script, and the `Script` interface that users see.
export type { Condition, ExecOptions, ExecResult, Extensions, Script, ScriptCommand, SetupHook } from '../script/api.ts'
export { type BackgroundJob, wrongEnding } from '../script/background.ts'
export type { ScriptStart } from '../script/base.ts'
export { binHint } from '../script/bin-hint.ts'
export { withUsualNames } from '../script/environment.ts'
export { isModelForbidden, namesModelTool } from '../script/model-access.ts'
export { ScriptState } from '../script/state.ts'
export { callUserCode, EarlyEnd, userFrames } from '../script/user-code.ts'
export type {
  CalledOptions,
  FetchOptions,
  FetchResult,
  RequestedOptions,
  RouteOptions,
  ServerRequest,
  StubCall,
  StubOptions,
} from '../script/world-api.ts'
