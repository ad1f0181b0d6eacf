export { hasLuaTests } from './discovery.ts'
export { craftos } from './format.ts'
export { launch } from './interactive.ts'
export type { CraftosOptions } from './options.ts'
