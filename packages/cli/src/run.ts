import { isReporter, usesReporter } from '@testscript/plugin'
import { startVitest, type Vitest } from 'vitest/node'
import { BadUsage, readArguments } from './flags.ts'
import { ListingReporter } from './reporters/listing.ts'
import { summaryReporter } from './reporters/summary.ts'
import { type RunRequest, toRequest, viteConfigFor } from './request.ts'

/** Reporters whose standard output is for a program to read. */
const MACHINE_READABLE = ['json', 'junit', 'tap', 'tap-flat']
/** Reporters that list the cases, as ours does. */
const REPLACED = ['default', 'agent', 'minimal']

/** The command with no subcommand: runs scripts. */
export async function run(argv: string[]): Promise<undefined> {
  const args = readArguments(argv)
  const { flags } = args
  const misplaced = (['json', 'markdown'] as const).find((name) => flags.has(name))
  if (misplaced)
    throw new BadUsage(
      `--${misplaced} belongs to refs${misplaced === 'json' ? '; for a run, use --reporter=json' : ''}`,
    )
  const request = toRequest(args)
  await start(request, (vitest) => {
    const { config } = vitest
    if (flags.has('verbose') || flags.has('pretty')) {
      const listing = new ListingReporter({ verbose: flags.has('verbose'), grouped: flags.has('pretty') })
      config.reporters = [listing, ...config.reporters.filter((reporter) => !isReporter(reporter, REPLACED))]
    }
    config.reporters.push(summaryReporter(request, usesReporter(vitest, ...MACHINE_READABLE)))
  })
  return undefined
}

/** Hands over to Vitest, which sets the exit status. `configure` may change the reporters. */
export async function start(request: RunRequest, configure: (vitest: Vitest) => void): Promise<void> {
  const configured = new WeakSet<object>()
  // It is called for each project, and again after an edit to the config file.
  request.overrides.configure = (vitest) => {
    if (!configured.has(vitest.config)) configure(vitest)
    configured.add(vitest.config)
  }
  const vitest = await startVitest('test', request.locations, request.options, viteConfigFor(request.overrides))
  if (!vitest.shouldKeepServer()) await vitest.exit()
}
