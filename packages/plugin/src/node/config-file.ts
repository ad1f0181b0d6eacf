import path from 'node:path'
import { statOf } from '@testscript/runtime/files'

/** In the order in which Vitest looks for them. */
const CONFIG_FILES = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${tool}.config.${extension}`),
)

/** The config file that Vitest would load in this directory, if there is one. */
export function findConfig(directory: string): string | undefined {
  return CONFIG_FILES.map((name) => path.join(directory, name)).find((file) => statOf(file)?.isFile())
}
