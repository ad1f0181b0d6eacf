import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

// Each use of a Vitest internal is pinned by the behaviour that needs it:
//
//   isInsideProject, addCacheKey                 plugin.test.ts (wiring; no cache…)
//   setTestFiles, workerState                    plugin.test.ts (discovery), extending.test.ts
//   runsNoTests, shareGlobalSetup                own-project.test.ts
//   isVitest, renameParsedTasks, placeLastTask   explorer.test.ts, two-ways.test.ts
//   failUnfinished, hideFromPragmaSearch          pool.test.ts
//   leaveWorkersUncounted                        pool.test.ts
//   allowCodeFrame                               two-ways.test.ts
//   vitestFlags                                  scripts/cli-usage.txtar
//   accessProvider, askVite                       coverage.test.ts, programs.test.ts
//   the others                                   below

test("configFileOf, chosenWorkers, declareTags and cliExcludeOf do what they're for", async () => {
  const meet = (mine, other) => `mkdir $PROJECT_ROOT/${mine}\nwaitfor file $PROJECT_ROOT/${other}\nsleep 300ms\n`
  const project = Project.with(
    {},
    {
      'unit.test.js': "import { test } from 'vitest'\ntest('unit', () => {})",
      'one.txtar': meet('one', 'two'),
      'two.txtar': meet('two', 'one'),
      'left-out.txtar': 'exec false',
    },
  )
  const run = await project.run(['--exclude=left-*', '--exclude=node_modules', '--reporter=verbose'])
  // The two scripts can pass only together, where Vitest's default on two cores is one worker.
  expect(run.statuses).toEqual({ 'unit.test.js': 'passed', 'one.txtar': 'passed', 'two.txtar': 'passed' })
  expect(run.output).toMatch(/✓ unit\.test\.js > unit/)
  for (const file of ['one.txtar', 'two.txtar']) {
    expect(run.case(file).duration).toBeGreaterThan(290)
    expect(run.case(file).tags).toEqual(['basic'])
  }
})

test('one that is gone stops the run, by name', async () => {
  const project = new Project({
    'vitest.config.js': `import testscript from 'vitest-testscript'
const newer = { name: 'newer', configureVitest({ project }) { delete Object.getPrototypeOf(project).globAllTestFiles } }
export default { plugins: [newer, testscript()] }`,
    'a.txtar': 'exec true',
  })
  const { exitCode, all } = await project.vitest(['run'])
  expect([exitCode, all]).toEqual([1, expect.stringMatching(/Vitest \S+ has no TestProject.globAllTestFiles/)])
})
