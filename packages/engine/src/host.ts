import inspector from 'node:inspector'
import path from 'node:path'
import { type Circumstances, type PreparedProgram, preparePrograms, type ProgramOptions } from '@testscript/programs'
import type { Host } from '@testscript/runtime/case'
import { withInspector } from './debugging/inspect.ts'
import type { InspectOptions } from './debugging/options.ts'
import { programsIn, requirePrograms } from './options/bin-folders.ts'
import type { Settings } from './options/settings.ts'
import { combineSetups, type Setup } from './setup.ts'

/** What one run asks of scripts, on top of the settings. Plain data, so that it can cross into another process. */
export interface RunOptions extends Pick<Host, 'timeout' | 'verbose' | 'coverage' | 'choosesByName' | 'isDebugged'> {
  /** `all` rewrites what is not met, `new` only writes what is missing, and `none` writes nothing. */
  update: 'all' | 'new' | 'none'
  /** Each run of a Node program in `bin` is to open an inspector. */
  inspect?: InspectOptions | undefined
  /** Where programs are to write what they execute. */
  coverageDirectory: string | undefined
  /** The file that says how to measure the project's shell files, if there are any to measure. */
  shellPlan?: string
}

/** What only the process that runs the scripts can supply. */
export interface Surroundings extends Pick<Circumstances, 'askVite'> {
  /** Asked for each script, since the user's own code may change a variable at any time. */
  variables: () => Pick<Host, 'inherited' | 'testEnv'>
  setups?: () => Promise<Setup[]>
}

export interface PreparedHost extends Host {
  programs: ReadonlyMap<string, PreparedProgram>
}

/** Folders are listed again, since Vitest's `globalSetup` may have built programs into them. */
function programOptions(settings: Settings): ProgramOptions {
  return { ...settings, bin: { ...programsIn(settings.binFolders), ...settings.bin } }
}

/** The programs of a copy of the project, to which `relocate` leads any path. */
export function prepareProgramsOfCopy(
  settings: Settings,
  { askVite }: Surroundings,
  relocate: (text: string) => string,
): Promise<Host['programs']> {
  const { root, bin, aliases, ...others } = programOptions(settings)
  const relocated = {
    root: relocate(root),
    bin: Object.fromEntries(
      Object.entries(bin).map(([name, each]) => [name, { ...each, entry: relocate(each.entry) }]),
    ),
    aliases: aliases?.map((alias) => ({ ...alias, replacement: relocate(alias.replacement) })),
  }
  return preparePrograms({ ...others, ...relocated }, { askVite })
}

/** Builds the programs, and gathers all else that a format may know of the run. */
export async function createHost(
  settings: Settings,
  options: RunOptions,
  { askVite, variables, setups }: Surroundings,
): Promise<PreparedHost> {
  const { root, env, judge, rejudge, keepWork, conditions } = settings
  const { coverageDirectory: coverage } = options
  requirePrograms(settings.binFolders)
  const [programs, own = []] = await Promise.all([
    preparePrograms(programOptions(settings), { coverage, askVite }),
    setups?.(),
  ])
  const isDebugged = Boolean(options.isDebugged || options.inspect || inspector.url())
  return {
    // As programs print it, and not as Vitest does.
    root: path.resolve(root),
    env,
    get inherited() {
      return variables().inherited
    },
    testEnv: variables().testEnv,
    judge,
    rejudge,
    writesRecords: options.update !== 'none',
    keepWork,
    programs: options.inspect ? withInspector(programs, options.inspect) : programs,
    isDebugged,
    extensions: combineSetups([{ conditions }, ...own]),
    // Somebody who stops at a breakpoint takes their time.
    timeout: options.timeout ?? (isDebugged ? 0 : undefined),
    update: options.update === 'all',
    verbose: options.verbose,
    coverage: options.coverage,
    choosesByName: options.choosesByName,
  }
}
