import path from 'node:path'
import { statOf, withSlashes } from '@testscript/runtime/files'
import picomatch from 'picomatch'
import type { TestModule, Vitest } from 'vitest/node'
import type { ScriptProject } from '../node/script-project.ts'
import { trackedFiles } from './git.ts'
import { usesPackage } from './imports.ts'
import { isUnder } from './inputs.ts'
import { notInputs } from './not-inputs.ts'
import { OwnWrites } from './own-writes.ts'
import { builderFiles, warnOfMissing } from './related.ts'
import { secondLook } from './second-look.ts'
import { builderSuite, projectSuite, type Suite } from './suites.ts'
import { isTestFile } from './test-files.ts'

/** Each watched file takes one of a number of handles that the system allows a user, which may be as low as 8192. */
const MOST_OUTSIDE = 5000

/** In watch mode, runs scripts again when they, or what they depend on, change. `projects` may still grow. */
export function followChanges(vitest: Vitest, projects: ScriptProject[]): void {
  const { config } = vitest
  const own = new Map<ScriptProject, Suite>()
  /** For each test file, its builders by their directories. */
  const builders = new Map<string, Map<string | undefined, Suite>>()
  /** Test files that use this package, but have not got so far as to say how. */
  const silent = new Set<string>()
  const watched = new Set<string>()
  const isNotInput = notInputs(vitest)
  let tracked = new Set<string>()
  const ownWrites = new OwnWrites((file) =>
    vitest.logger.log(
      `${path.relative(config.root, file)} keeps changing while the tests run, so it is taken for their output. ` +
        'If you saved it, save it again when they are done.',
    ),
  )

  const suites = (): Suite[] => {
    for (const project of projects) if (!own.has(project)) own.set(project, projectSuite(project))
    return [...own.values(), ...[...builders.values()].flatMap((each) => [...each.values()])]
  }
  const printError = (error: unknown): void => vitest.logger.printError(error)
  const isOutside = (file: string): boolean => !isUnder(withSlashes(config.root), file)

  const watchOutside = (files: string[]): void => {
    const fresh = files.filter((file) => isOutside(file) && !watched.has(file))
    for (const file of fresh) watched.add(file)
    if (fresh.length > 0) vitest.vite.watcher.add(fresh)
  }

  const refresh = (suite: Suite): Promise<void> => {
    const { dependents, scriptsRead = Promise.resolve() } = suite
    suite.scriptsRead = scriptsRead.then(() => dependents.readScripts()).catch(printError)
    return (suite.ready = Promise.all([suite.ready, suite.scriptsRead])
      .then(() => dependents.readShared())
      .then(() => watchOutside(dependents.files))
      .catch(printError))
  }

  // Vitest runs what a trigger pattern returns in place of the tests that import the file. So the files are handed over in
  // a second call of its handler, after it has done its own work.
  let handedOver: string[] | undefined
  const rerun = (files: string[], trigger: string): void => {
    handedOver = files.filter((file) => statOf(file))
    try {
      if (handedOver.length > 0 && config === vitest.config) vitest.watcher.onFileChange(trigger)
    } finally {
      handedOver = undefined
    }
  }

  const follow = async (suite: Suite, file: string, isTest: boolean): Promise<void> => {
    await (suite.scriptsRead ?? refresh(suite))
    suite.dependents.forget(file)
    const known = new Set(suite.affectedBy(file, isTest))
    rerun([...known], file)
    await refresh(suite)
    // A new file may only now have become part of a program.
    const more = suite.affectedBy(file, isTest).filter((each) => !known.has(each))
    rerun(more, file)
  }

  /** Looks at the file afresh, since a script may have come or gone. Returns whether it is or was a test. */
  const reread = (file: string): boolean => {
    const isScript = (): boolean => isTestFile(vitest, projects, file)
    const wasTest = isScript()
    for (const { project } of projects) project.matchesTestGlob(file)
    if (wasTest && !isScript()) {
      vitest.watcher.onFileDelete(file)
      vitest.clearSpecificationsCache(file)
    }
    return wasTest || isScript()
  }

  const handle = (file: string): string[] | undefined => {
    const isTest = reread(file)
    const isSource = (): boolean =>
      isTest || tracked.has(file) || suites().some(({ dependents }) => dependents.isShared(file))
    if (!ownWrites.counts(file, isSource)) {
      // For these, Vitest would run scripts of its own accord, unless a pattern answers.
      return isTest || picomatch.isMatch(file, config.forceRerunTriggers, { dot: true }) ? [] : undefined
    }
    for (const suite of suites()) void follow(suite, file, isTest)
    if (!isTestFile(vitest, [], file)) queueMicrotask(() => rerun([...silent], file))
    return undefined
  }

  /** `replaceFile` writes a script or its recorded verdicts under such a name first. */
  const isDraft = (file: string): boolean => {
    const [, script] = /^(.+?)(?:\.verdicts\.json)?\.[\da-f]{8}$/.exec(file) ?? []
    return script !== undefined && (file.includes('.verdicts.json.') || isTestFile(vitest, projects, script))
  }

  const lookAgainAt = secondLook(handle)
  const onChange = (reported: string): string[] | undefined => {
    const file = withSlashes(reported)
    if (handedOver || config !== vitest.config || isNotInput(file) || isDraft(file)) return handedOver
    lookAgainAt(file)
    return handle(file)
  }

  const noteBuilders = async (module: TestModule): Promise<void> => {
    const { project, moduleId } = module
    const uses = module.meta().testscriptBuilders ?? []
    // A run under a filter may have left out some of the file's builders, so the earlier ones stay.
    const known = builders.get(moduleId) ?? new Map<string | undefined, Suite>()
    for (const use of uses) {
      const suite = builderSuite(project, moduleId, use)
      builders.set(moduleId, known.set(use.directory, suite))
      void refresh(suite)
    }
    const isUnsure = module.errors().length > 0 || [...module.children.allSuites()].some((each) => each.errors().length)
    if (module.state() === 'passed' || (uses.length > 0 && !isUnsure)) silent.delete(moduleId)
    else if (isTestFile(vitest, [], moduleId) && (await usesPackage(project, moduleId))) silent.add(moduleId)
  }

  // Editors turn Vite's watcher off, and call Vitest's own handlers, which consult these patterns.
  ;(config.watchTriggerPatterns ??= []).push({ pattern: /^/, testsToRun: onChange })
  vitest.vite.watcher.on('unlink', onChange)
  config.reporters.push({
    async onInit() {
      tracked = new Set(trackedFiles(config.root))
      const outside = [...tracked].filter(isOutside)
      if (projects.some(({ settings }) => settings.inputs === undefined)) {
        if (outside.length <= MOST_OUTSIDE) watchOutside(outside)
        else vitest.logger.warn(TOO_MANY)
      }
      // Here the first run leaves out test files that a later change may concern.
      if (config.changed || config.related || config.standalone)
        for (const file of await builderFiles(vitest)) silent.add(file)
    },
    onWatcherRerun: () => ownWrites.startRun(),
    async onTestRunStart() {
      ownWrites.startRun()
      // A worker that found the build unfinished would make its own, and load the bundler first.
      await Promise.all(suites().flatMap(({ ready }) => ready ?? []))
    },
    async onTestRunEnd(modules: readonly TestModule[]) {
      ownWrites.endRun()
      await Promise.all(modules.map(noteBuilders))
    },
    async onWatcherStart() {
      ownWrites.endReports()
      for (const suite of suites().filter(({ ready }) => !ready)) {
        await refresh(suite)
        warnOfMissing(vitest, suite.dependents)
      }
    },
  })
}

const TOO_MANY =
  `The repository has more than ${MOST_OUTSIDE} files outside this project, which are too many to watch. ` +
  'List those that scripts read in the inputs option.'
