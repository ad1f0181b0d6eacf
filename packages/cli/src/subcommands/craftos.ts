import { runInteractively } from '@testscript/craftos'
import { scriptProjects } from '@testscript/plugin'
import { BadUsage, readArguments } from '../flags.ts'
import { toRequest, withVitest } from '../request.ts'

/** Launches the emulator with the mounts that the project's tests get. All flags are the emulator's. */
export async function craftos(argv: string[]): Promise<number> {
  if (argv.some((flag) => flag === '--cli' || flag === '-c') && !(process.stdin.isTTY && process.stdout.isTTY))
    throw new BadUsage('craftos --cli is for people, and needs a terminal; in a script, use --headless')
  const settings = await withVitest(toRequest(readArguments(['--craftos'])), (vitest) =>
    Promise.resolve(scriptProjects(vitest)[0]?.settings),
  )
  if (!settings?.formats.craftos) throw new Error('no project here has the craftos option')
  return runInteractively(settings.formats.craftos, settings.root, argv)
}
