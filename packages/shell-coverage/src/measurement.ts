import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { HitsByFile } from '@testscript/runtime/case'
import { messageOf } from '@testscript/runtime/errors'
import { removeTree } from '@testscript/runtime/files'
import { processContext } from '@testscript/runtime/process'
import type { Instrumented } from './instrument.ts'
import { type CoveragePlan, writePlan } from './plan.ts'
import { Probes } from './probes.ts'
import { findShellFiles } from './shell-files.ts'

export interface MeasurementOptions extends Pick<CoveragePlan, 'root' | 'reports' | 'isExplicit'> {
  isWanted: (file: string) => boolean
  warn: (message: string) => void
}

/** One run's measurement of the shell files of a project. */
export interface Measurement {
  /** Also those that could not be parsed, which no other tool should try to read either. */
  files: ReadonlySet<string>
  /** For those who run the scripts. It is undefined if there is nothing to measure. */
  planFile: string | undefined
  /** What has run. Files that have not are listed only if the user named them. */
  read: () => Promise<HitsByFile>
  close: () => Promise<void>
}

/** Instruments the shell files, in memory, and leaves the plan for those who run the scripts. */
export async function startMeasurement(options: MeasurementOptions): Promise<Measurement> {
  const { root, reports, isExplicit, isWanted, warn } = options
  const files = await findShellFiles(root, isWanted)
  if (files.length === 0)
    return { files: new Set(), planFile: undefined, read: () => Promise.resolve({}), close: () => Promise.resolve() }
  // These lie outside the project, where no test comes upon them, and Vitest does not clear them away before a rerun.
  const directory = processContext().makeDirectory()
  const [log, planFile] = [path.join(directory, 'log'), path.join(directory, 'plan.json')]
  const { instrument } = await import('./instrument.ts')
  const measured = new Map<string, Instrumented>()
  const plan: CoveragePlan = { id: randomUUID(), root, reports, isExplicit, files: {} }
  let counters = 0
  for (const file of files) {
    try {
      const bytes = fs.readFileSync(file)
      const encoding = isUtf8(bytes) ? 'utf8' : 'latin1'
      const instrumented = instrument(
        bytes.toString(encoding),
        new Probes(Buffer.from(log).toString(encoding)),
        counters,
      )
      counters = instrumented.next
      measured.set(file, instrumented)
      plan.files[file] = Buffer.from(instrumented.code, encoding).toString('latin1')
    } catch (error) {
      warn(
        `Left ${path.relative(root, file)} out of the coverage report, since it cannot be parsed: ${messageOf(error)}`,
      )
    }
  }
  // It is made now, since a script may change its umask.
  fs.writeFileSync(log, '')
  writePlan(planFile, plan)
  return {
    files: new Set(files),
    planFile: measured.size > 0 ? planFile : undefined,
    close: async () => removeTree(directory),
    async read() {
      const counts = await readCounts(log, counters)
      const listed = [...measured].filter(([, { loaded }]) => isExplicit || counts[loaded])
      return Object.fromEntries(listed.map(([file, { toHits }]) => [file, toHits(counts)]))
    },
  }
}

/** The log has a counter's number on each line, and may be far larger than memory. */
async function readCounts(log: string, counters: number): Promise<Float64Array> {
  const counts = new Float64Array(counters)
  let counter = 0
  for await (const chunk of fs.createReadStream(log) as AsyncIterable<Buffer>) {
    for (const byte of chunk) {
      if (byte === 0x0a) counts[counter] = (counts[counter] ?? 0) + 1
      counter = byte === 0x0a ? 0 : counter * 10 + byte - 0x30
    }
  }
  return counts
}
