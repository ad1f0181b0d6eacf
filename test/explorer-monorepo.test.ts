import fs from 'node:fs'
import path from 'node:path'
import picomatch from 'picomatch'
import { beforeAll, expect, test } from 'vitest'
import { configFor, Project } from './support/project.ts'

const project = new Project({
  'extension.mjs': fs.readFileSync(`${import.meta.dirname}/support/extension.mjs`),
  'vitest.config.js': "export default { test: { projects: ['a', 'b'] } }",
  'a/vitest.config.js': configFor({ craftos: true }, { name: 'a' }),
  'a/tests/fuel.lua': "local t = require('/apis/libtest')({ ... })\n\nt.test('burns', function() end)\nt.run()\n",
  'a/tests/shell.sh': '# DESCRIPTION: from a shell\n# EXPECT_EXIT: 0\ntrue\n',
  'a/tests/helper.sh': 'true\n',
  'a/scripts/deploy.sh': 'true\n',
  'b/vitest.config.js': configFor({ setup: 'setup.js' }, { name: 'b' }),
  'b/setup.js': 'export default { commands: { shout() {} } }',
  'b/own.txtar': '# DESCRIPTION: shouts\nshout\n',
})

async function ask(...args) {
  const { exitCode, all } = await project.node(['extension.mjs', ...args], {
    env: { VITEST: 'true', VITEST_VSCODE: 'true' },
  })
  expect(exitCode, all).toBe(0)
  return JSON.parse(project.read('../answer.json'))
}

let listing
beforeAll(async () => void (listing = await ask('files')))
const act = (action, file) => ask(action, new Map(listing.files).get(path.basename(file)), file)

test('the explorer lists the scripts of each package, and their cases before any run', async () => {
  expect(listing.files.map(([file]) => file).sort()).toEqual(['fuel.lua', 'own.txtar', 'shell.sh'])
  expect(await act('collect', 'a/tests/fuel.lua')).toEqual(['3 burns: pending'])
  expect(await act('collect', 'a/tests/shell.sh')).toEqual(['1 from a shell: pending'])
})

test('a script with a setup module is listed as it was saved, and runs alone', async () => {
  expect(await act('run', 'b/own.txtar')).toEqual(['1 shouts: passed'])
  project.write({ 'b/own.txtar': '# DESCRIPTION: saved\nshout\n' })
  expect(await act('collect', 'b/own.txtar')).toEqual(['1 saved: pending'])
})

test('by the globs, a new script is listed, and a .sh file only where .sh tests lie', () => {
  const isListed = (file) =>
    listing.projects.some(({ root, include, exclude }) => {
      const relative = path.relative(root, project.path(file)).replaceAll(path.sep, '/')
      return !picomatch.isMatch(relative, exclude) && picomatch.isMatch(relative, include)
    })
  const scripts = ['a/new/new.txtar', 'b/new.txtar', 'a/tests/new.lua', 'a/tests/new.sh', 'a/tests/deep/new.sh']
  const others = ['a/new.sh', 'a/scripts/new.sh', 'a/tests/helper.sh', 'b/new.sh', 'new.txtar']
  expect([...scripts, ...others].filter(isListed)).toEqual(scripts)
})

test('a script that is made during a continuous run is run', async () => {
  expect(await ask('watch', 'a/made.txtar')).toEqual(['1 new: passed'])
})
