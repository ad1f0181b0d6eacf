// What a format implements, and what it needs to read a script file and its headers.
export {
  type Case,
  type CaseInfo,
  type CheckContext,
  type DrivenScript,
  type FileReport,
  type Format,
  type LoadedScript,
  uniqueNames,
} from '../format/format.ts'
export {
  COMMON_HEADERS,
  type CommonHeaders,
  type Directive,
  type Header,
  highestTier,
  parseHeader,
  readCommonHeaders,
  type Tier,
  TIERS,
} from '../format/headers.ts'
export {
  asBytes,
  bomLength,
  crlfToLf,
  editBytes,
  isCrlf,
  linesOf,
  readSource,
  type Source,
  textProblems,
} from '../format/source.ts'
