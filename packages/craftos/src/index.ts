export { craftos } from './format.ts'
export { launch } from './interactive.ts'
export { mountedFolders } from './mounts.ts'
export type { CraftosOptions } from './options.ts'
