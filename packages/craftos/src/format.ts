import path from 'node:path'
import type { Host, Outcome } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import type { Case, CaseInfo, Format, LoadedScript, Source } from '@testscript/runtime/format'
import { Coverage } from './coverage.ts'
import { literalCases, luaCodeOf } from './document.ts'
import { findEmulator, locateEmulator } from './emulator.ts'
import { FileRunner } from './file-runner.ts'
import { Headers } from './headers.ts'
import { chosenWatchdog } from './limits.ts'
import { luacheck } from './luacheck.ts'
import { checkMounts, luaFilesIn, type Mount, mountedFolders, mountsOf } from './mounts.ts'
import type { CraftosSettings } from './options.ts'
import { parseLua } from './syntax.ts'
import { TestFile } from './test-file.ts'

/** What all files of a run share. */
interface Shared {
  emulator: string
  mounts: Mount[]
  watchdog: number | undefined
  coverage: Coverage | undefined
}

export function craftos(options: CraftosSettings): Format {
  const prepared = new WeakMap<Host, Promise<Shared>>()

  async function prepare({ root, coverage }: Host): Promise<Shared> {
    const mounts = mountsOf(options, root)
    checkMounts(mounts)
    return {
      mounts,
      watchdog: chosenWatchdog(options.watchdog, root, process.env),
      emulator: await findEmulator(options.executable, root),
      coverage: coverage ? new Coverage(mounts) : undefined,
    }
  }

  async function load(source: Source, host: Host, signal: AbortSignal): Promise<LoadedScript> {
    const headers = new Headers(source)
    const [problem] = headers.problems
    if (problem)
      throw new ScriptError('broken', problem.message, { frames: [{ file: source.path, line: problem.line }] })
    const shared = prepared.get(host) ?? prepare(host)
    prepared.set(host, shared)
    const { emulator, mounts, watchdog, coverage } = await shared
    const file = new TestFile(source, mounts, host.root)
    const settings = { yieldTimeout: options.yieldTimeout / 1000, coverage: coverage?.table }
    const computer = { emulator, mounts, settings, job: file.job(options, host), keep: host.keepWork }
    const runner = new FileRunner({ file, headers, computer, host, watchdog, coverage, timeout: options.timeout })
    const cases = await runner.open(signal)
    return {
      cases: cases.map((info) => ({ ...info, run: (cancel) => runner.run(info, cancel) })),
      close: () => runner.close(),
    }
  }

  return {
    parse: listedCases,
    inputs: (_, root) => ({
      files: [...mountedFolders(options, root), locateEmulator(options.executable, root) ?? []].flat(),
      declared: [],
    }),
    check: (source) => [parseLua(luaCodeOf(source)).problem ?? new Headers(source).problems].flat(),
    lint: (scripts, root, wanted) =>
      luacheck([...new Set([...scripts, ...luaFilesIn(mountsOf(options, root)).filter(wanted)])], root),
    load: (source, host, signal) =>
      load(source, host, signal).catch((error: unknown) => {
        if (error instanceof ScriptError && error.kind === 'setup' && !host.choosesByName)
          return { cases: failingCases(source, error) }
        throw error
      }),
  }
}

/** Vitest treats a file with no case as an error. If the cases are known only at run time, a placeholder is listed. */
function listedCases(source: Source): CaseInfo[] {
  const cases = literalCases(source)
  if (cases.every(({ pending }) => pending)) cases.push({ name: path.basename(source.path), line: 1, tier: 'basic' })
  return cases
}

/** Cases can be listed without an emulator. If they are run, each fails with the same error, which is shown once. */
function failingCases(source: Source, error: ScriptError): Case[] {
  const outcome: Outcome = { verdict: 'fail', errors: [error], transcript: '', warnings: [], updated: [], duration: 0 }
  return listedCases(source).map((info) => ({ ...info, run: () => Promise.resolve(outcome) }))
}
