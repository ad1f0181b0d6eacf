import path from 'node:path'
import { withSlashes } from '@testscript/runtime/files'
import type { Vitest } from 'vitest/node'
import { isUnder } from './inputs.ts'

/** What editors and file managers write of their own accord. */
const LITTER = /\/\.(idea|jj|hg|svn)\/|\/(\.DS_Store|4913|\.#[^/]+|#[^/]+#|\.[^/]*\.sw[a-px])$|(~|___jb_\w+___)$/

/** Gives a function that tells the files that no script depends on: an editor's own, and Vitest's reports. */
export function notInputs({ config }: Vitest): (file: string) => boolean {
  const { outputFile, coverage, attachmentsDir, root } = config
  const reports = [
    ...(typeof outputFile === 'string' ? [outputFile] : Object.values(outputFile ?? {})),
    coverage.enabled ? coverage.reportsDirectory : undefined,
    attachmentsDir,
    '.vitest',
  ].flatMap((place) => (place ? withSlashes(path.resolve(root, place)) : []))
  return (file) => LITTER.test(`/${path.posix.relative(root, file)}`) || reports.some((place) => isUnder(place, file))
}
