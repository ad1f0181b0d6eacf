export * from './rewrite.ts'
export { describeFormat, findFormatFlaw } from './format/check.ts'
export { FORMAT_USAGE, type FormatSpec, readFormatSpec } from './format/spec.ts'
export { Verdicts } from './semantic/verdicts.ts'
