// Text for reports, and the variables and wildcards that scripts may write.
export { describeDifference, type Difference } from '../report/diff.ts'
export { decodeVisibly, excerpt, isBinary, quote, showControls } from '../report/excerpt.ts'
export { didYouMean, nearest } from '../report/suggest.ts'
export { Transcript } from '../report/transcript.ts'
export { expand, quoteRegExp, valueOf } from '../variables.ts'
export { fitsParts, fitsWildcards } from '../wildcards.ts'
