import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { product } from '../support/install.ts'
import { fakeModel, takeCalls } from '../support/model.ts'
import { cleanEnvironment, Project } from '../support/project.ts'
import { expectGone, isWindows, LINGER } from './support.ts'

/** A project with a fake `claude`, installed as npm would do it. */
function withModel() {
  const project = new Project({
    'tools/model.cjs': fs.readFileSync(fakeModel, 'utf8'),
    'tools/claude': '#!/bin/sh\nexec node "${0%/*}/model.cjs" "$@"\n',
    ...(isWindows && { 'tools/claude.cmd': '@node "%~dp0model.cjs" %*\r\n' }),
    'linger.js': LINGER,
    'notes.txt': 'buy milk\r\ncall Ada\r\n',
  })
  const PATH = project.path('tools') + path.delimiter + cleanEnvironment().PATH
  const tool = (name, args, env) =>
    project.node([`${product}/dist/${name}.js`, ...args], {
      env: { PATH, FAKE_MODEL_LOG: project.path('calls'), ...env },
    })
  return { project, tool }
}

test('a tool calls claude, whose arguments arrive whole', async () => {
  const { project, tool } = withModel()
  const { stdout, all, exitCode } = await tool('ai-grep', ['about milk', 'notes.txt'])
  expect([exitCode, stdout], all).toEqual([0, 'buy milk'])
  const [{ args }] = takeCalls(project.path('calls'))
  expect(args).toEqual(expect.arrayContaining(['--tools', '']))
})

test("AI_COMMAND is a line for the system's shell", async () => {
  const { tool } = withModel()
  const { all, exitCode } = await tool('ai-test', ['mentions Ada', 'notes.txt'], {
    AI_COMMAND: 'cd tools && node "model.cjs"',
  })
  expect(exitCode, all).toBe(0)
})

test('a model that does not answer in time is killed', async () => {
  const { project, tool } = withModel()
  const env = { AI_COMMAND: 'node linger.js model.port', AI_TIMEOUT: '5s' }
  expect((await tool('ai-tr', ['shout', 'notes.txt'], env)).all).toContain('gave no answer within 5s')
  await expectGone(project, ['model.port'])
})
