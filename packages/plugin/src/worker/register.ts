import { type Case, ScriptError } from '@testscript/runtime'
import type { TestContext } from 'vitest'
import { readSetupModule } from '../extensions.ts'
import { PROVIDED_KEY } from '../provided.ts'
import { Batch } from './batch.ts'
import { toVitestError } from './failure.ts'
import { isUnfiltered, pinDuration, placeLastTask, type VitestApi, workerState } from './internals.ts'

/** Stands for the cases of a file that was cancelled while it loaded. */
const CANCELLED: Case = { name: 'cancelled', line: 1, tier: 'basic', pending: true, run: () => Promise.reject() }

const batches = new WeakMap<object, Batch>()

/** Reads a script, and registers its cases with Vitest as those of the module that is being collected. */
export async function registerScript(
  api: VitestApi,
  path: string,
  importSetup?: () => Promise<unknown>,
): Promise<void> {
  const batch = currentBatch(api, importSetup)
  // Vitest runs no `afterAll` for a file whose cases are all left out, or only listed.
  if (batch.lastCollected !== undefined) await batch.release(batch.lastCollected)
  batch.lastCollected = path
  const { cases } = await batch
    .file(path)
    .load()
    .catch((error: unknown) => {
      if (batch.isCancelled && !(error instanceof ScriptError)) return { cases: [CANCELLED] }
      throw error instanceof ScriptError ? toVitestError(error, '', path) : error
    })
  let total = 0
  registerGroup(api, cases, 0, (each) => async (context) => {
    startAhead(api, batch)
    const outcome = await batch.outcomeOf(path, each, context)
    pinDuration(context.task.file, (total += outcome.duration))
    await batch.reporter.report(context, each, outcome)
  })
  api.afterAll(() => batch.release(path), 0)
}

function currentBatch(api: VitestApi, importSetup: (() => Promise<unknown>) | undefined): Batch {
  const { ctx } = workerState()
  let batch = batches.get(ctx)
  if (!batch) {
    const provided = api.inject(PROVIDED_KEY)
    const { setup = '' } = provided.settings
    batch = new Batch(provided, async () => (importSetup ? [readSetupModule(await importSetup(), setup)] : []))
    batches.set(ctx, batch)
  }
  return batch
}

/** Registers cases in order, with a `describe` around each run of those in the same group. */
function registerGroup(
  api: VitestApi,
  cases: Case[],
  depth: number,
  bodyOf: (each: Case) => (context: TestContext) => Promise<void>,
): void {
  for (let index = 0; index < cases.length;) {
    const first = cases[index] as Case
    const group = first.suite?.[depth]
    let end = index + 1
    if (group === undefined)
      api.test(first.name, { tags: [first.tier], timeout: 0, skip: first.pending }, bodyOf(first))
    else {
      while (cases[end]?.suite?.[depth] === group) end++
      const members = cases.slice(index, end)
      api.describe(group, () => registerGroup(api, members, depth + 1, bodyOf))
    }
    placeLastTask(api, first.line)
    index = end
  }
}

const started = new WeakSet<Batch>()

/** Called from a test's body, since `vitest list` collects files too, and must run nothing. */
function startAhead(api: VitestApi, batch: Batch): void {
  if (started.has(batch) || !batch.mayRunAhead) return
  started.add(batch)
  const { ctx, config, filepath } = workerState()
  const remaining = ctx.files.slice(ctx.files.findIndex((each) => each.filepath === filepath))
  if (!remaining.every(isUnfiltered)) return
  const { testNamePattern } = config
  const isChosen = ({ name, suite = [], tier }: Case): boolean => {
    // Vitest 4 joins names with a space and 5 with ` > `. If that decides, the case waits to be asked for.
    const names = [' ', ' > '].map((separator) => [...suite, name].join(separator))
    return (
      api.TestRunner.matchesTags([tier]) && (!testNamePattern || names.every((each) => each.match(testNamePattern)))
    )
  }
  for (const each of remaining) batch.file(each.filepath).startAhead(isChosen)
}
