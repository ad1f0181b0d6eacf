import type { Script } from 'node:vm'
import { fs, vm } from './builtins.ts'

/** Runs are sorted into this many kinds by their arguments. It bounds how many pay for writing the cache. */
const KINDS = 12

export function compile(file: string, cachedData?: Buffer): Script {
  return new vm.Script(fs.readFileSync(file, 'utf8'), { filename: file, cachedData })
}

/**
 * Compiles with V8's code cache, which holds the functions that earlier runs called. Each subcommand calls others, so
 * the first run of each kind adds its own as it ends.
 */
export function compileCached(file: string, mayWrite: boolean): Script {
  const cache = `${file}.cache`
  const script = compile(file, fs.existsSync(cache) ? fs.readFileSync(cache) : undefined)
  const kind = Buffer.from(process.argv[2] ?? '').reduce((sum, byte) => (sum * 31 + byte) % 251, 0) % KINDS
  const mark = `${cache}.${kind}`
  if (!mayWrite || fs.existsSync(mark)) return script
  // Taken now, since a program may patch them.
  const { writeFileSync, renameSync } = fs
  process.once('exit', () => {
    try {
      const draft = `${cache}-${process.pid}`
      writeFileSync(draft, script.createCachedData())
      renameSync(draft, cache)
      writeFileSync(mark, '')
    } catch {
      // The next run is only slower.
    }
  })
  return script
}
