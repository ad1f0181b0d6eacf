import os from 'node:os'
import type { TestModule, TestProject, Vitest } from 'vitest/node'
import { allowCodeFrame, chosenWorkers, failUnfinished } from './internals.ts'
import type { Settings } from './options/settings.ts'
import { usesReporter } from './summary.ts'
import { RUNNER_ID } from './transform.ts'

// How the project that the plugin declares for scripts runs them.

/** Sets the project's workers up, and returns how many scripts each may run at once: none for "as many as fit". */
export function arrangeWorkers(vitest: Vitest, project: TestProject, { setup }: Settings): number | undefined {
  const { config } = project
  // Scripts keep the processors busy by themselves, so they run after the other projects, not beside them.
  config.sequence.groupOrder = Math.max(...vitest.projects.map((each) => each.config.sequence.groupOrder)) + 1
  // Scripts are isolated by their processes and directories. A fresh worker for each would cost 250 ms.
  Object.assign(config, { isolate: false, pool: 'forks' })
  vitest.config.reporters.unshift({
    onTestRunEnd(modules: readonly TestModule[], errors: readonly unknown[], reason: string) {
      const own =
        errors.length > 0 && reason !== 'interrupted' ? modules.filter((each) => each.project === project) : []
      for (const module of own) failUnfinished(module, 'its worker died before it had finished')
    },
  })

  const chosen = chosenWorkers(vitest.config)
  if (setup !== undefined) {
    // The user's code may log, call `expect.soft` or keep state, all of which count on one case to a worker.
    const cores = os.availableParallelism()
    config.maxWorkers = chosen ?? Math.min(3 * cores, cores + 6)
    return 1
  }
  // Scripts only wait on processes, so one worker can run them all, and that saves starting more.
  config.maxWorkers = 1
  // The programs under test need every core, so the collector keeps to one thread, and runs seldom.
  config.execArgv = [...config.execArgv, '--single-threaded-gc', '--min-semi-space-size=16']
  // The UI and the HTML report, which may also be made from blobs, draw the graph of every module.
  if (!vitest.config.ui && !usesReporter(vitest, 'html', 'blob')) skipModules(vitest, project)
  return chosen
}

/**
 * Has the worker register each script directly, without fetching and evaluating the module that stands for it, which is
 * a third of the cost of a small script. Vitest draws code frames only for modules that it knows, so a failure adds it.
 */
function skipModules(vitest: Vitest, project: TestProject): void {
  project.config.runner = RUNNER_ID
  vitest.config.reporters.unshift({
    onTestCaseResult(test) {
      if (test.project === project && test.result().state === 'failed') allowCodeFrame(test.module)
    },
    onTestModuleEnd(module) {
      if (module.project === project && module.errors().length > 0) allowCodeFrame(module)
    },
  })
}
