export { formatArchive, hasMarkerLine, parseArchive, quoteLines, type Section } from './archive.ts'
export { DIALECTS, type DialectName } from './dialects/index.ts'
export { txtar } from './format.ts'
export type { TxtarOptions } from './options.ts'
