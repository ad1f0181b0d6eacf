import { fileURLToPath } from 'node:url'

// The build puts every module directly in dist/; as source, this one lies three folders deep.
const packageRoot = new URL(import.meta.url.endsWith('.ts') ? '../../../' : '../', import.meta.url)

/** The absolute path of a file in the published package, such as `dist/reaper.js`. */
export function shippedFile(path: string): string {
  return fileURLToPath(new URL(path, packageRoot))
}
