import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

/** Makes the calls that the VS Code extension makes, and prints what it would show. */
const EDITOR = `import { createVitest } from 'vitest/node'
process.env.VITEST = 'true'
const vitest = await createVitest('test', { project: ['scripts'], includeTaskLocation: true, watch: true, reporters: [{}] }, { server: { watch: null } })
const specifications = await vitest.globTestSpecifications()
const modules = await (vitest.parseSpecifications ?? vitest.experimental_parseSpecifications).call(vitest, specifications)
const casesOf = (all) => all.flatMap((module) => [...module.children.allTests()])
const found = casesOf(modules).map((each) => ({ file: each.module.relativeModuleId, name: each.name, line: each.location.line }))
const ranNothing = !(await import('node:fs')).existsSync('../ran')

const results = []
for (const { file, name } of found) {
  vitest.setGlobalTestNamePattern('^\\\\s?' + name.replace(/[.*+?^$\{}()|[\\]\\\\]/g, '\\\\$&') + '$')
  await vitest.rerunTestSpecifications(specifications.filter(({ moduleId }) => moduleId.endsWith(file)))
  const ran = casesOf(vitest.state.getTestModules().filter((module) => module.relativeModuleId === file)).filter((each) => each.result().state !== 'skipped')
  results.push(ran.map((each) => ({ name: each.name, line: each.location.line, error: each.result().errors?.[0] })))
}
await vitest.close()
console.log(JSON.stringify({ found, ranNothing, results }))
process.exitCode = 0`

test('an editor finds every case without running it, and runs one alone', async () => {
  const odd = '0, it\'s "quoted" C:\\users\\x `${y}` __vi_import_0__.z'
  const project = Project.with(
    { sh: { shell: ['sh', 'bash', 'sh'] } },
    {
      'editor.js': EDITOR,
      'a.txtar': `# DESCRIPTION: ${odd}\nexec echo got\ncmp stdout want\n-- want --\nwanted\n`,
      'b.sh': '# DESCRIPTION: thrice\n# EXPECT_EXIT: 0\necho >>../ran\n',
    },
  )
  const { stdout, all } = await project.node(['editor.js'])
  expect(stdout, all).toMatch(/^\{/)
  const { found, ranNothing, results } = JSON.parse(stdout)
  const names = [odd, 'thrice [sh]', 'thrice [bash]', 'thrice [sh] #2']
  expect(found.map(({ name, line }) => [name, line])).toEqual(names.map((name) => [name, 1]))
  expect(ranNothing).toBe(true)
  expect(results.map((ran) => ran.map(({ name, line }) => [name, line]))).toEqual(names.map((name) => [[name, 1]]))
  expect(project.read('../ran')).toBe('\n\n\n')
  expect(results[0][0].error).toMatchObject({
    actual: 'got\n',
    expected: 'wanted\n',
    stacks: [{ file: project.path('a.txtar'), line: 3 }],
  })
})

/** The extension makes a new Vitest for each action, and hands it a path with no search before it. */
const FRESH = `import { createVitest } from 'vitest/node'
const [action, file] = process.argv.slice(2)
const vitest = await createVitest('test', { project: ['scripts'], includeTaskLocation: true, watch: true, reporters: [{}] }, { server: { watch: null } })
const specifications = [vitest.getProjectByName('scripts').createSpecification(process.cwd() + '/' + file)]
const [module] = action === 'run'
  ? (await vitest.rerunTestSpecifications(specifications)).testModules
  : await (vitest.parseSpecifications ?? vitest.experimental_parseSpecifications).call(vitest, specifications)
const cases = [...module.children.allTests()].map((each) => [each.name, each.result().state])
console.log(JSON.stringify({ cases, errors: module.errors().map(({ message }) => message) }))
await vitest.close()
process.exitCode = 0`

test('a new Vitest that is handed a path finds its cases, and never runs a file that is no test', async () => {
  const project = Project.with(
    {},
    { 'editor.js': FRESH, 'a.txtar': '# DESCRIPTION: "a"\nexec true', 'deploy.sh': '#!/bin/sh\ntouch "$0.ran"\n' },
  )
  const ask = async (...args) => JSON.parse((await project.node(['editor.js', ...args])).stdout)
  expect(await ask('list', 'a.txtar')).toEqual({ cases: [['"a"', 'pending']], errors: [] })
  expect(await ask('run', 'a.txtar')).toEqual({ cases: [['"a"', 'passed']], errors: [] })
  expect((await ask('list', 'deploy.sh')).cases).toEqual([])
  expect(await ask('run', 'deploy.sh')).toEqual({ cases: [], errors: [expect.stringContaining('no test header')] })
  expect(project.exists('deploy.sh.ran')).toBe(false)
})
