import * as programs from '@testscript/programs'
import { tracedLaunch } from '../coverage/shell-trace.ts'

export { programInputs } from '@testscript/programs'

/** Makes each entry of the `bin` option ready to start. Under coverage, a shell script is started so that it is traced. */
export function preparePrograms(
  options: programs.ProgramOptions,
  circumstances: programs.Circumstances = {},
): Promise<Map<string, programs.PreparedProgram>> {
  const { coverage } = circumstances
  const launchOther = coverage ? (entry: string) => tracedLaunch(entry, coverage) : undefined
  return programs.preparePrograms(options, { ...circumstances, launchOther })
}
