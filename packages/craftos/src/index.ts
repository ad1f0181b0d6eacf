import type { Format } from '@testscript/runtime'
import type { CraftosOptions } from './options.ts'

export { mountedFolders } from './mounts.ts'
export type { CraftosOptions } from './options.ts'

export function craftos(_options: CraftosOptions): Format {
  throw new Error('the craftos format is not built yet')
}
