import fs from 'node:fs'
import path from 'node:path'
import { didYouMean } from '../report/suggest.ts'

/** For a program that was not found: the registered name that it resembles, or the `bin` line that would register it. */
export function binHint(name: string, host: { root: string; programs: { keys: () => Iterable<string> } }): string {
  const declared = declaredBin(host.root, name)
  if (declared === undefined) return didYouMean(name, host.programs.keys())
  const line = `bin: { ${/^\w+$/.test(name) ? name : `'${name}'`}: '${declared}' }`
  return `; package.json declares it, so add it, or its TypeScript source, to the options of testscript() or run(): ${line}`
}

function declaredBin(root: string, name: string): string | undefined {
  try {
    const manifest = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8')) as Manifest
    const bins =
      typeof manifest.bin === 'string' ? { [path.basename(manifest.name ?? '')]: manifest.bin } : manifest.bin
    return new Map(Object.entries(bins ?? {})).get(name)
  } catch {
    return undefined
  }
}

interface Manifest {
  name?: string
  bin?: string | Record<string, string>
}
