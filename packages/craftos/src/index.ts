export { craftos } from './format.ts'
export { runInteractively } from './interactive.ts'
export type { CraftosSettings } from './options.ts'
