import { checkProject, scriptProjects } from '@testscript/plugin'
import { relativePath } from '@testscript/runtime/files'
import { showControls } from '@testscript/runtime/text'
import { readArguments, READING_FLAGS, refuseFlags } from '../flags.ts'
import { noScriptsHint } from '../no-scripts-hint.ts'
import { toRequest, withVitest } from '../request.ts'

/** Prints `file:line: problem` for all that can be seen to be wrong without running anything. */
export async function check(argv: string[]): Promise<number> {
  const args = readArguments(argv)
  const request = toRequest(args)
  refuseFlags(args, 'check', (name) => READING_FLAGS.includes(name))
  const { reports, hint } = await withVitest(request, async (vitest) => {
    const checked = (await Promise.all(scriptProjects(vitest).map(checkProject))).flat()
    return { reports: checked, hint: checked.length === 0 ? noScriptsHint(vitest) : '' }
  })
  let [errors, warnings] = [0, 0]
  for (const { file, problems } of reports) {
    for (const { line, message, warning } of problems.toSorted((a, b) => a.line - b.line)) {
      console.log(
        showControls(
          `${relativePath(process.cwd(), file)}:${Math.max(line, 1)}: ${warning ? 'warning: ' : ''}${message}`,
        ),
      )
      if (warning) warnings++
      else errors++
    }
  }
  const unmatched = request.unmatched()
  for (const problem of unmatched) console.error(`vitest-testscript: ${problem}`)
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`
  const found = `${count(errors, 'problem')}${warnings > 0 ? `, ${count(warnings, 'warning')}` : ''}`
  console.error(
    reports.length === 0
      ? `vitest-testscript: no script was found${hint}`
      : `Checked ${count(reports.length, 'script')}: ${found}`,
  )
  return errors > 0 || reports.length === 0 || unmatched.length > 0 ? 1 : 0
}
