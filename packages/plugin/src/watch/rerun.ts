import path from 'node:path'
import { statOf } from '@testscript/runtime'
import type { TestModule } from 'vitest/node'
import { queueRerun } from '../internals.ts'
import type { FormatName, Settings } from '../options/settings.ts'
import type { ScriptProject } from '../project.ts'
import { Dependents } from './dependents.ts'
import { OwnWrites } from './own-writes.ts'
import { secondLook } from './second-look.ts'

/** A set of scripts that share their options: the project's own, or those of one builder. */
interface Suite {
  dependents: Dependents
  /** Settles once `dependents` is up to date. */
  ready: Promise<void> | undefined
  /** The test files to run again. */
  affectedBy: (file: string, byName: boolean) => string[]
}

/** In watch mode, runs scripts again when they, or what they depend on, change. */
export function followChanges({ vitest, project, settings, catalog }: ScriptProject): void {
  const dependents = new Dependents(settings)
  const own: Suite = {
    dependents,
    ready: undefined,
    affectedBy: (file, byName) => dependents.of(file, catalog.scripts, byName),
  }
  const builders = new Map<string, Suite[]>()
  const ownWrites = new OwnWrites((file) =>
    vitest.logger.log(
      `${path.relative(vitest.config.root, file)} keeps changing while the tests run, so it is taken for their output. ` +
        'If you saved it, save it again when they are done.',
    ),
  )

  const refresh = (suite: Suite): Promise<void> => {
    const work = async (): Promise<void> => {
      await suite.dependents.refresh(vitest)
      const outside = suite.dependents.files.filter((file) => !file.startsWith(`${vitest.config.root}/`))
      if (outside.length > 0) vitest.vite.watcher.add(outside)
    }
    return (suite.ready = (suite.ready ?? Promise.resolve())
      .then(work)
      .catch((error: unknown) => vitest.logger.printError(error)))
  }

  const follow = async (suite: Suite, file: string): Promise<void> => {
    await (suite.ready ?? refresh(suite))
    const certain = suite.affectedBy(file, false)
    const possible = suite.affectedBy(file, true)
    const known = possible.length > certain.length && ownWrites.counts(file) ? possible : certain
    queueRerun(vitest, known, file)
    await refresh(suite)
    // A new file may only now have become part of a program.
    if (known.length === 0) queueRerun(vitest, suite.affectedBy(file, false), file)
  }

  const suites = (): Suite[] => [own, ...builders.values()].flat()

  /** Looks at the file afresh, to notice a `.sh` file that has gained or lost its headers. Gives it if it is a new script. */
  const reread = (file: string): string[] => {
    const wasScript = catalog.scripts.has(file)
    project.matchesTestGlob(file)
    const isScript = catalog.scripts.has(file)
    if (wasScript && !isScript) {
      vitest.watcher.onFileDelete(file)
      vitest.clearSpecificationsCache(file)
    }
    for (const suite of suites()) suite.dependents.forget(file)
    return isScript && !wasScript ? [file] : []
  }

  // What depends on the file is queued by then, and has yet to run.
  const lookAgainAt = secondLook((file) => queueRerun(vitest, reread(file), file))

  const onChange = (file: string): string[] | undefined => {
    // The temporary file of a record may be seen to go only after the run that wrote it has ended.
    if (/\.verdicts\.json\.\w+$/.test(file)) return undefined
    lookAgainAt(file)
    const added = reread(file)
    if (!catalog.scripts.has(file)) for (const suite of suites()) void follow(suite, file)
    // Returning files would stop Vitest from looking for the project's own tests too.
    return added.length > 0 ? added : undefined
  }

  // Editors turn Vite's watcher off, and call Vitest's own handlers, which consult these patterns.
  ;(vitest.config.watchTriggerPatterns ??= []).push({ pattern: /^/, testsToRun: onChange })
  vitest.vite.watcher.on('unlink', onChange)
  vitest.config.reporters.push({
    async onTestRunStart() {
      // A worker that found the build unfinished would make its own, and load the bundler first.
      await Promise.all(suites().flatMap(({ ready }) => ready ?? []))
      ownWrites.startRun()
    },
    onTestRunEnd(modules: readonly TestModule[]) {
      ownWrites.endRun()
      void refresh(own)
      for (const module of modules) {
        const found = (module.meta().testscriptBuilders ?? []).map((each) => builderSuite(module.moduleId, each))
        if (found.length > 0) builders.set(module.moduleId, found)
        else builders.delete(module.moduleId)
        found.forEach((suite) => void refresh(suite))
      }
    },
  })
}

function builderSuite(
  testFile: string,
  builder: { directory: string; settings: Settings; formatOf: Record<string, FormatName> },
): Suite {
  const dependents = new Dependents(builder.settings)
  const scripts = new Map(Object.entries(builder.formatOf))
  const affectedBy = (file: string, byName: boolean): string[] => {
    const isOwn = scripts.has(file) || (byName && file.startsWith(`${builder.directory}/`))
    return statOf(testFile) && (isOwn || dependents.of(file, scripts, byName).length > 0) ? [testFile] : []
  }
  return { dependents, ready: undefined, affectedBy }
}
