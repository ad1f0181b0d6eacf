import { messageOf, type Problem, readSource } from '@testscript/runtime'
import { combineSetups, readSetupModule } from './extensions.ts'
import type { ScriptProject } from './project.ts'

/** The problems of each script of a project, found without running any. */
export async function checkProject({
  project,
  settings,
  catalog,
  findAll,
}: ScriptProject): Promise<{ file: string; problems: Problem[] }[]> {
  const { root, bin, conditions, setup } = settings
  const files = await findAll()
  const own = setup && files.length > 0 ? [readSetupModule(await project.import(setup), setup)] : []
  const context = { root, programs: new Set(Object.keys(bin)), extensions: combineSetups([{ conditions }, ...own]) }
  const reports = []
  for (const file of files) {
    try {
      reports.push({ file, problems: (await catalog.formatOf(file)?.check(readSource(file), context)) ?? [] })
    } catch (error) {
      reports.push({ file, problems: [{ line: 0, message: messageOf(error) }] })
    }
  }
  return reports
}
