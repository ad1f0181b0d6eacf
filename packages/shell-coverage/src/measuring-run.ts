import path from 'node:path'
import type { Host, Outcome } from '@testscript/runtime/case'
import { messageOf } from '@testscript/runtime/errors'
import { isWithin, removeTree, replaceFile } from '@testscript/runtime/files'
import { type Case, type Format, readSource, type Source } from '@testscript/runtime/format'
import { processContext } from '@testscript/runtime/process'
import { ProjectCopy } from './copy.ts'
import { type CoveragePlan, readPlan } from './plan.ts'

// No shell can say which lines it runs without behaving differently. So a case runs just as it would without coverage,
// and that gives its verdict. It then runs again in an instrumented copy of the project, and that gives only counts.

/** Makes the programs of `bin` ready to start, after passing their paths and the project's through `relocate`. */
export type PreparePrograms = (relocate: (text: string) => string) => Promise<Host['programs']>

/** Probes slow a shell down several times. */
const SLOWDOWN = 20
const SPARE_MS = 10_000

/** A process makes one copy for each run. */
let latest: { id: string; copy: ProjectCopy; written: Promise<string | undefined> } | undefined
const programsOfCopy = new WeakMap<ProjectCopy, WeakMap<Host['programs'], Promise<Host['programs']>>>()

/** `format`, with each case followed by its measuring run where the plan calls for one. */
export function withMeasuringRuns(format: Format, planFile: string, prepare: PreparePrograms): Format {
  const plan = readPlan(planFile)
  return {
    ...format,
    async load(source, host, signal) {
      const loaded = await format.load(source, host, signal)
      if (!isWithin(plan.root, host.root) || !(plan.isExplicit || mayRunShellFiles(source, host))) return loaded
      const measured = (plain: Case, index: number): Case => ({
        ...plain,
        async run(runSignal) {
          // The copy is made first, so that the second run does not find what the first has left in the project.
          const { copy, written } = copyFor(plan)
          const refusal = await written
          const outcome = await plain.run(runSignal)
          if (outcome.verdict === 'timeout') return outcome
          const again = async (): Promise<Outcome | undefined> => {
            const hostInCopy = await relocateHost(host, copy, prepare, outcome)
            const { cases } = await format.load(relocateSource(source, copy, outcome), hostInCopy, runSignal)
            return cases[index]?.run(runSignal)
          }
          const trouble = refusal ?? (await again().then((second) => differenceOf(outcome, second), messageOf))
          if (trouble === undefined || runSignal.aborted) return outcome
          return { ...outcome, warnings: [...outcome.warnings, `its shell coverage may be incomplete: ${trouble}`] }
        },
      })
      return { ...loaded, cases: loaded.cases.map(measured) }
    },
  }
}

/** A script that starts only Node programs, and never names the project, needs no second run. */
function mayRunShellFiles({ path: file, bytes }: Source, { programs, env, testEnv, root }: Host): boolean {
  const texts = [bytes.toString('latin1'), ...Object.values(env), ...Object.values(testEnv)]
  return (
    path.extname(file) === '.sh' ||
    [...programs.values()].some((program) => 'file' in program && program.file !== process.execPath) ||
    texts.some((text) => /PROJECT_ROOT|SCRIPT_DIR/.test(text ?? '') || text?.includes(root))
  )
}

/** `written` gives the reason why the copy could not be made, if there is one. */
function copyFor(plan: CoveragePlan): NonNullable<typeof latest> {
  if (latest?.id === plan.id) return latest
  const previous = latest
  void previous?.written.then(() => removeTree(path.dirname(previous.copy.root))).catch(() => {})
  const copy = new ProjectCopy(plan, processContext().makeDirectory())
  const written = copy.write().then(
    () => undefined,
    (error: unknown) => `cannot copy the project: ${messageOf(error)}`,
  )
  return (latest = { id: plan.id, copy, written })
}

async function relocateHost(host: Host, copy: ProjectCopy, prepare: PreparePrograms, plain: Outcome): Promise<Host> {
  const relocate = (text: string): string => copy.relocate(text)
  const relocateAll = (variables: NodeJS.ProcessEnv): Record<string, string> =>
    Object.fromEntries(Object.entries(variables).map(([name, value = '']) => [name, relocate(value)]))
  const prepared = programsOfCopy.get(copy) ?? new WeakMap<Host['programs'], Promise<Host['programs']>>()
  const programs = prepared.get(host.programs) ?? prepare(relocate)
  programsOfCopy.set(copy, prepared.set(host.programs, programs))
  return {
    ...host,
    root: relocate(host.root),
    env: relocateAll(host.env),
    testEnv: relocateAll(host.testEnv),
    inherited: relocateAll(host.inherited),
    programs: await programs,
    timeout: host.timeout === 0 ? 0 : SPARE_MS + SLOWDOWN * plain.duration,
    judge: undefined,
    skipsJudging: true,
    update: false,
    keepWork: false,
    verbose: false,
    coverage: false,
  }
}

function relocateSource(source: Source, copy: ProjectCopy, plain: Outcome): Source {
  const file = copy.relocate(source.path)
  if (plain.updated.length === 0) return { ...source, path: file }
  const updated = readSource(source.path)
  if (file !== source.path) replaceFile(file, updated.bytes)
  return { ...updated, path: file }
}

/** A run that fails sooner than the plain one has not counted what came after. */
function differenceOf(plain: Outcome, measuring: Outcome | undefined): string | undefined {
  const lineOf = ({ errors: [error] }: Outcome): number => (error ? (error.frames.at(-1)?.line ?? 0) : Infinity)
  const [error] = measuring?.errors ?? []
  if (!measuring || !error || measuring.verdict === 'xpass' || lineOf(measuring) >= lineOf(plain)) return undefined
  return `in the instrumented copy of the project it failed at line ${lineOf(measuring)}: ${error.message.split('\n', 1).join('')}`
}
