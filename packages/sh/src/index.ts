export { sh } from './format.ts'
export { clauseOf, compareClauses, pinsClause } from './references.ts'
