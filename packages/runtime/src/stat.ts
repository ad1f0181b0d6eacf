import fs from 'node:fs'

/** Follows links. Returns undefined if the path leads nowhere, for whatever reason. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false })
    // Node's realpath, which `import` uses, stops following links while the last thing statted was one of these:
    // https://github.com/nodejs/node/issues/51142
    if (stats?.isFIFO() || stats?.isSocket()) fs.statSync('/')
    return stats
  } catch {
    return undefined
  }
}
