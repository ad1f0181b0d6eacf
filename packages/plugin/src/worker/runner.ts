import type { RunnerTestSuite, TestRunner } from 'vitest'
import type { VitestApi } from './internals.ts'
import { registerScript } from './register.ts'

/**
 * Vitest's own runner, for a project that runs scripts and no code of the user's. So there are no snapshots or assertions
 * to keep count of, which would take two trips to the main process for each file.
 */
export function createRunner(api: VitestApi): VitestApi['TestRunner'] {
  return class extends api.TestRunner {
    #isCancelled = false

    override importFile(...[path, source]: Parameters<TestRunner['importFile']>): unknown {
      return source === 'collect' ? registerScript(api, path) : super.importFile(path, source)
    }

    override cancel(...args: Parameters<TestRunner['cancel']>): void {
      this.#isCancelled = true
      super.cancel(...args)
    }

    override async onBeforeRunSuite(suite: RunnerTestSuite): Promise<void> {
      if (this.#isCancelled) suite.mode = 'skip'
    }

    /** This is called once the main process answers, when a case may be running, and would take that one's output. */
    override onCollectStart(): void {}
    override async onAfterRunSuite(): Promise<void> {}
    override onBeforeTryTask(): void {}
    override onAfterTryTask(): void {}
  }
}
