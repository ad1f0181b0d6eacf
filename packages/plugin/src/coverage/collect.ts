import fs from 'node:fs'
import path from 'node:path'
import { type FileData, loadCoverage } from '@testscript/programs'
import type { HitsByFile } from '@testscript/runtime/case'
import { messageOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { addCounts, addHits, type CoverageMap, fromHits } from './merge.ts'

/** What one run left for the report. */
export interface Findings {
  /** Where programs wrote what they executed. */
  directory: string
  /** From shell files, and from formats that count lines themselves. */
  lines: HitsByFile[]
  /** Files that belong in the report even if nothing ran them, and that the provider cannot read. */
  untested: string[]
  isWanted: (file: string) => boolean
  /** Whether a file has changed since a time, where results outlive their run. */
  isStale: (file: string, time: number) => boolean
  warn: (message: string) => void
  /** The provider's own records of these files, with nothing counted. */
  blankRecords: (files: string[]) => Promise<CoverageMap>
}

/** Adds what scripts and their programs executed to the provider's map. */
export async function addFindings(map: CoverageMap, findings: Findings): Promise<void> {
  const { directory } = findings
  const names = statOf(directory) ? fs.readdirSync(directory, { recursive: true, encoding: 'utf8' }) : []
  const dumps = names.filter((name) => name.endsWith('.json')).map((name) => path.join(directory, name))
  await addNodePrograms(map, dumps, findings)

  const totals: HitsByFile = {}
  for (const byFile of findings.lines) {
    for (const [file, hits] of Object.entries(byFile)) addHits((totals[file] ??= { lines: {} }), hits)
  }
  for (const [file, hits] of Object.entries(totals)) {
    if (findings.isWanted(file)) map.addFileCoverage(fromHits(file, fs.readFileSync(file, 'utf8'), hits))
  }
}

async function addNodePrograms(map: CoverageMap, dumps: string[], findings: Findings): Promise<void> {
  const { isWanted, isStale, untested, blankRecords } = findings
  const { readCode, readDumps, toSources } = await loadCoverage()
  const found: FileData[] = []
  for (const { script, since, ...ran } of readDumps(dumps, isStale)) {
    try {
      found.push(...(await toSources(ran, script.functions, (source) => isWanted(source) && !isStale(source, since))))
    } catch (error) {
      findings.warn(`Left what programs ran of ${ran.file} out of the coverage report: ${messageOf(error)}`)
    }
  }
  // Every shard must list the same statements for a file, whether unit tests or programs reached it.
  const files = new Set([...found.map((data) => data.path), ...untested.filter(isCommonTypeScript)])
  const missing = [...files].filter((file) => !map.data[file])
  const blank = await blankRecords(missing.filter((file) => !isCommonTypeScript(file)))
  for (const file of missing) {
    const data = isCommonTypeScript(file)
      ? (await toSources({ file, code: readCode(file) }, [], isWanted))[0]
      : blank.data[file]?.data
    if (data) map.addFileCoverage(data)
  }
  for (const data of found) {
    const target = map.data[data.path]?.data
    if (target) addCounts(target, data)
  }
}

/** Vite does not compile these. */
function isCommonTypeScript(file: string): boolean {
  return file.endsWith('.cts')
}
