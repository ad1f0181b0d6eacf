import { relativePath } from '@testscript/runtime/files'
import type { CaseInfo } from '@testscript/runtime/format'
import type { RunnerTask, RunnerTestCase, RunnerTestFile, RunnerTestSuite, SerializedConfig } from 'vitest'
import type { TestProject } from 'vitest/node'
import { groupCases, type Member } from '../../shared/groups.ts'
import { matchesTags } from './tags.ts'

// The tasks that a worker would collect from the generated module. test/two-ways.test.ts compares the two.

/** A script, with what narrows the choice of its cases. */
export interface Specification {
  filepath: string
  testLocations?: number[]
  testNamePattern?: RegExp
  testIds?: string[]
  testNames?: string[]
  testTagsFilter?: string[]
}

/** The config that a worker would get. Vitest 5 adds these. */
export type RunConfig = SerializedConfig & { repeats?: number; mergeReportsLabel?: string }

/** For each test, its case and that one's index in the script. */
export type Cases = Map<RunnerTask, { info: CaseInfo; index: number }>

export function createFile(project: TestProject, config: RunConfig, filepath: string): RunnerTestFile {
  const name = relativePath(config.root, filepath)
  const label = config.mergeReportsLabel
  const file = {
    id: project.createSpecification(filepath).taskId,
    type: 'suite',
    name,
    fullName: name,
    filepath,
    mode: 'queued',
    tasks: [],
    tags: [],
    meta: label ? { __vitest_label__: label } : {},
    projectName: config.name,
    pool: project.config.pool,
    viteEnvironment: 'ssr',
    concurrencyId: 1,
    workerId: 1,
  } as unknown as RunnerTestFile
  return Object.assign(file, { file })
}

/** Adds a script's cases to its file. */
export function addTasks(file: RunnerTestFile, config: RunConfig, infos: CaseInfo[]): Cases {
  const cases: Cases = new Map()
  const add = (parent: RunnerTestSuite, member: Member): void => {
    const { name, line } = 'members' in member ? member : member.info
    const common = {
      id: `${parent.id}_${parent.tasks.length}`,
      name,
      fullName: `${parent.fullName} > ${name}`,
      fullTestName: parent === file ? name : `${parent.fullTestName} > ${name}`,
      suite: parent === file ? undefined : parent,
      file,
      meta: {},
      location: { line: Math.max(line, 1), column: 1 },
    }
    if ('members' in member) {
      const suite: RunnerTestSuite = { ...common, type: 'suite', mode: 'run', tags: [], tasks: [] }
      parent.tasks.push(suite)
      for (const each of member.members) add(suite, each)
      return
    }
    const { tier, pending } = member.info
    const { retry, repeats } = config
    const own = { type: 'test', mode: pending ? 'skip' : 'run', tags: [tier], timeout: 0, retry, repeats }
    const test = { ...common, ...own, annotations: [], artifacts: [], benchmarks: [] } as unknown as RunnerTestCase
    parent.tasks.push(test)
    cases.set(test, member)
  }
  for (const member of groupCases(infos)) add(file, member)
  return cases
}

/** Skips what the filters leave out, as Vitest's `interpretTaskModes` does. Returns the lines at which there is no task. */
export function applyFilters(file: RunnerTestFile, spec: Specification, config: RunConfig, major: number): number[] {
  const { testLocations: lines = [], testIds, testNames } = spec
  const pattern = spec.testNamePattern ?? config.testNamePattern
  const filters = spec.testTagsFilter ?? config.tagsFilter ?? []
  const known = config.tags.map(({ name }) => name)
  const unmatched = new Set(lines)
  const visit = (task: RunnerTask, names: string[], isInChosen: boolean): void => {
    const line = task.location?.line ?? 0
    const isChosen = isInChosen || lines.includes(line)
    unmatched.delete(line)
    if (task.type === 'suite') {
      for (const each of task.tasks) visit(each, [...names, each.name], isChosen)
      task.mode = task.tasks.length > 0 && task.tasks.every(({ mode }) => mode === 'skip') ? 'skip' : 'run'
      return
    }
    const fits = [
      isChosen,
      !pattern || names.join(major === 4 ? ' ' : ' > ').match(pattern),
      testIds?.includes(task.id) ?? true,
      testNames?.includes(task.fullTestName) ?? true,
      ...filters.map((filter) => matchesTags(filter, task.tags?.[0] ?? '', known)),
    ]
    if (!fits.every(Boolean)) task.mode = 'skip'
    else if (lines.length > 0) task.mode = 'run'
  }
  visit(file, [], lines.length === 0)
  return [...unmatched]
}
