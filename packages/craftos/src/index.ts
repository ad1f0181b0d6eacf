export { craftos } from './format.ts'
export { runInteractively } from './interactive.ts'
