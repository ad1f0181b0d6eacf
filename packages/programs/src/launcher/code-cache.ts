import type { Script } from 'node:vm'

const fs = process.getBuiltinModule('fs')
const vm = process.getBuiltinModule('vm')

/** Compiles `code`, from V8's code cache in the file `cache` if there is one. */
export function compile(code: string, filename: string, cache?: string): Script {
  const cachedData = cache !== undefined && fs.existsSync(cache) ? fs.readFileSync(cache) : undefined
  return new vm.Script(code, { filename, cachedData })
}

/** Unless the file `mark` exists, saves the functions that this run has called as it ends, and then makes that file. */
export function saveAtExit(script: Script, cache: string, mark: string): void {
  if (fs.existsSync(mark)) return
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
}
