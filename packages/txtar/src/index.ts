export { packFolder, unpackArchive } from './folder.ts'
export { DIALECTS } from './dialects/index.ts'
export { txtar } from './format.ts'
export type { TxtarOptions } from './options.ts'
