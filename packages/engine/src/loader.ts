import { ScriptError } from '@testscript/runtime/errors'
import { readRegularFile } from '@testscript/runtime/files'
import { type CaseInfo, type Format, readSource } from '@testscript/runtime/format'
import { formatLoader, type FormatName, FORMATS } from './formats.ts'
import { createHost, type PreparedHost, prepareProgramsOfCopy, type RunOptions, type Surroundings } from './host.ts'
import type { Settings } from './options/settings.ts'
import { type Result, toResult } from './result.ts'

export interface ScriptFile {
  file: string
  format: FormatName
}

/** A script that is ready to run in this process. Its cases are run one at a time, in order; some may be left out. */
export interface OpenScript {
  cases: CaseInfo[]
  /** Runs the case with this index. It rejects only when `signal` cancels it, and may be called again, for a retry. */
  run: (index: number, signal: AbortSignal) => Promise<Result>
  /** Releases what the cases share, if they share anything. */
  close?: () => Promise<void>
}

/** Opens scripts in this process. Every way of running a script goes through here. */
export class ScriptLoader {
  readonly #loadFormat: (name: FormatName) => Promise<Format>
  readonly #createHost: () => Promise<PreparedHost>
  #host: Promise<PreparedHost> | undefined

  constructor(settings: Settings, options: RunOptions, surroundings: Surroundings) {
    const loadFormat = formatLoader(settings)
    const measured = new Map<FormatName, Format>()
    this.#loadFormat = async (name) => {
      const format = await loadFormat(name)
      if (options.shellPlan === undefined || !FORMATS[name].startsPrograms) return format
      const { withMeasuringRuns } = await import('@testscript/shell-coverage')
      const wrapped =
        measured.get(name) ??
        withMeasuringRuns(format, options.shellPlan, (relocate) =>
          prepareProgramsOfCopy(settings, surroundings, relocate),
        )
      measured.set(name, wrapped)
      return wrapped
    }
    this.#createHost = () => createHost(settings, options, surroundings)
  }

  /** One for all of this loader's scripts. */
  host(): Promise<PreparedHost> {
    return (this.#host ??= this.#createHost())
  }

  /** What this throws fails the file as a whole. */
  async open({ file, format: name }: ScriptFile, signal: AbortSignal): Promise<OpenScript> {
    const [format, host] = await Promise.all([this.#loadFormat(name), this.host()])
    const source = readSource(file)
    const frames = [{ file, line: 1 }]
    // An editor may hand over any file that the globs match.
    if (format.isTest?.(readRegularFile(file)) === false)
      throw new ScriptError('broken', 'this file has no test header, so it is not run', { frames })
    const loaded = await format.load(source, host, signal)
    const notes = [...host.programs.values()].flatMap((program) => program.notes ?? [])
    return {
      cases: loaded.cases.map((each) => ({ ...each, run: undefined })),
      async run(index, cancel) {
        const each = loaded.cases[index]
        if (!each) throw new ScriptError('broken', 'this case is no longer in the file', { frames })
        return { ...toResult(await each.run(cancel)), notes }
      },
      close: loaded.close?.bind(loaded),
    }
  }
}
