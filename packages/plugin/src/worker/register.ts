// What generated modules import.
import { type OpenScript, loadSetupModule, type ScriptFile, type ScriptLoader } from '@testscript/engine'
import { groupCases, type Member } from '../shared/groups.ts'
import { PROVIDED_KEY } from '../shared/provided.ts'
import { Reporter } from '../shared/report.ts'
import { placeLastTask, type VitestApi } from './internals.ts'
import { createLoader, openScript, runTest } from './run.ts'

/** A worker lasts for one run of one project, so all of its scripts share these. */
let shared: { loader: ScriptLoader; reporter: Reporter } | undefined
let open: OpenScript | undefined

/** Reads a script, and registers its cases with Vitest as those of the module that is being collected. */
export async function registerScript(
  api: VitestApi,
  file: ScriptFile,
  importSetup?: () => Promise<unknown>,
): Promise<void> {
  const provided = api.inject(PROVIDED_KEY)
  const { setup = '' } = provided.settings
  const { loader, reporter } = (shared ??= {
    loader: createLoader(provided, async () => (importSetup ? [await loadSetupModule(importSetup(), setup)] : [])),
    reporter: new Reporter(provided),
  })
  // Vitest runs no `afterAll` for a file whose cases are all left out, or only listed.
  await closeLast()
  const script = (open = await openScript(loader, file, file.file))
  const register = (member: Member): void => {
    if ('members' in member) api.describe(member.name, () => member.members.forEach(register))
    else {
      const { info, index } = member
      api.test(info.name, { tags: [info.tier], timeout: 0, skip: info.pending }, (context) =>
        runTest(context, reporter, info, (signal) => script.run(index, signal)),
      )
    }
    placeLastTask(api, 'members' in member ? member.line : member.info.line)
  }
  groupCases(script.cases).forEach(register)
  api.afterAll(closeLast, 0)
}

async function closeLast(): Promise<void> {
  const last = open
  open = undefined
  await last?.close?.()
}
