export { fitsTemplate, splitLines, withNoEol, withoutNoEol } from './fit.ts'
export { pathReplacer, type Placeholders, placeholdersOf } from './placeholders.ts'
export { type Refit, refitTemplate, suggestWildcard } from './refit.ts'
export { refitUnordered } from './unordered.ts'
