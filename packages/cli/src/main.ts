#!/usr/bin/env node
import fs from 'node:fs'
import { codeOf, messageOf } from '@testscript/runtime/errors'
import { shippedFile } from '@testscript/runtime/files'
import { BadUsage, readArguments } from './flags.ts'
import { helpText } from './help.ts'

/** Each gives its exit status, or nothing if it sets that itself. They load only when they are called. */
type Subcommand = (argv: string[]) => Promise<number | undefined>

const SUBCOMMANDS = new Map<string, Subcommand>([
  ['init', async (argv) => (await import('./subcommands/init.ts')).init(argv)],
  ['check', async (argv) => (await import('./subcommands/check.ts')).check(argv)],
  ['refs', async (argv) => (await import('./subcommands/refs.ts')).refs(argv)],
  ['pack', async (argv) => (await import('./subcommands/pack.ts')).pack(argv)],
  ['unpack', async (argv) => (await import('./subcommands/unpack.ts')).unpack(argv)],
  ['record', async (argv) => (await import('./subcommands/record.ts')).record(argv)],
  ['lsp', async (argv) => (await import('./subcommands/lsp.ts')).lsp(argv)],
  ['craftos', async (argv) => (await import('./subcommands/craftos.ts')).craftos(argv)],
])

const WITHOUT_VITEST = ['pack', 'unpack', 'lsp']

async function main(argv: string[]): Promise<number | undefined> {
  const [first = '', ...others] = argv
  // The emulator's flags are its own, and so are those of a program that is recorded.
  const own = {
    craftos: others.filter((arg) => arg === '--help'),
    record: others.slice(0, 1).filter((arg) => /^(--help|-h)$/.test(arg)),
  }
  const { flags } = readArguments(first === 'craftos' || first === 'record' ? own[first] : argv)
  if (flags.has('help') || flags.has('version')) {
    const { version } = JSON.parse(fs.readFileSync(shippedFile('package.json'), 'utf8')) as { version: string }
    console.log(flags.has('help') ? helpText() : version)
    return 0
  }
  // Under an old Vitest, the commands would fail to load, with an error that does not say why.
  if (!WITHOUT_VITEST.includes(first)) (await import('@testscript/plugin/support')).checkVersion()
  const subcommand = SUBCOMMANDS.get(first)
  return subcommand ? subcommand(others) : (await import('./run.ts')).run(argv)
}

// A reader such as `head` may leave early, which must not change the verdict. Output that is lost otherwise is a failure.
process.stdout.on('error', (error) => {
  if (codeOf(error) === 'EPIPE') return
  console.error(`vitest-testscript: cannot write the output: ${error.message}`)
  process.exit(1)
})

try {
  const status = await main(process.argv.slice(2))
  if (status !== undefined) process.exitCode = status
} catch (error) {
  const isUsage = error instanceof BadUsage
  console.error(`vitest-testscript: ${messageOf(error).replace(/^vitest-testscript: /, '')}`)
  for (const inner of error instanceof AggregateError ? error.errors : []) console.error(`  ${messageOf(inner)}`)
  if (isUsage) console.error('Try "vitest-testscript --help".')
  process.exit(isUsage || (error instanceof Error && error.name === 'UsageError') ? 2 : 1)
}
