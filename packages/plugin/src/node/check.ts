import { findOrphanedRecordFiles } from '@testscript/checks'
import { combineSetups, readSetupModule } from '@testscript/engine'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import { type FileReport, readSource } from '@testscript/runtime/format'
import type { ScriptProject } from './script-project.ts'

/** The problems of each script of a project, found without running any. */
export async function checkProject({ project, settings, catalog, findAll }: ScriptProject): Promise<FileReport[]> {
  const { root, bin, conditions, setup } = settings
  const files = await findAll()
  const own = setup && files.length > 0 ? [readSetupModule(await project.import(setup), setup)] : []
  const context = { root, programs: new Set(Object.keys(bin)), extensions: combineSetups([{ conditions }, ...own]) }
  const reports = new Map<string, Problem[]>([...catalog.passedOver].map(([file, problem]) => [file, [problem]]))
  for (const file of files) {
    try {
      reports.set(file, (await catalog.formatOf(file)?.check(readSource(file), context)) ?? [])
    } catch (error) {
      reports.set(file, [{ line: 0, message: messageOf(error) }])
    }
  }
  for (const format of new Set(files.map((file) => catalog.formatOf(file)))) {
    const scripts = files.filter((file) => catalog.formatOf(file) === format)
    for (const { file, problems } of (await format?.lint?.(scripts, root, (other) => catalog.selects(other))) ?? [])
      reports.set(file, [...(reports.get(file) ?? []), ...problems])
  }
  for (const { file, problems } of await findOrphanedRecordFiles(root))
    if (catalog.selects(file)) reports.set(file, problems)
  return [...reports].map(([file, problems]) => ({ file, problems })).sort((a, b) => (a.file < b.file ? -1 : 1))
}
