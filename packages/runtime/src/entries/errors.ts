// The one kind of failure that formats report, and helpers for errors of any kind.
export {
  codeOf,
  type FailureDetails,
  type FailureKind,
  type Location,
  messageOf,
  type Problem,
  ScriptError,
  toScriptError,
} from '../errors.ts'
