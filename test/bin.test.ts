import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

const USAGE = `#!/bin/sh\n# Usage: tool NAME\nsed -n 's/^# \\(Usage.*\\)/\\1/p' "$(command -v tool)"\n`
const SIBLING = 'cat "$(dirname "$0")/../data"\n'

async function expectToPass(bin, files) {
  const run = await Project.with({ bin }, { data: 'data\n', ...files }).run()
  expect(run.exitCode, run.output).toBe(0)
}

test.concurrent('a script is itself on PATH under another name, and brings no other program along', () =>
  expectToPass(
    { tool: 'scripts/tool.sh' },
    {
      'scripts/tool.sh': USAGE,
      'scripts/deploy': '#!/bin/sh\n',
      'a.sh': '# EXPECT_OUTPUT: Usage: tool NAME\ntool && ! command -v deploy\n',
    },
  ))

test.concurrent('a script can both read itself from PATH and find the files beside it', () =>
  expectToPass(
    { tool: 'libexec/tool' },
    {
      'libexec/tool': USAGE + SIBLING,
      'libexec/tool-part': '#!/bin/sh\n',
      'a.txtar': "env PATH=/usr/bin:/bin\nexec sh -c tool\nstdout 'Usage: tool NAME\\ndata'\n",
    },
  ))

test.concurrent('a script still finds its files where its folder would hide a program, or it has another name', () =>
  expectToPass(
    { tool: 'a/tool', other: 'b/other.sh' },
    {
      'a/tool': `#!/bin/sh\n${SIBLING}`,
      'a/cat': '#!/bin/sh\nexit 1\n',
      'b/other.sh': `#!/bin/sh\n${SIBLING}`,
      'a.sh': '# EXPECT_OUTPUT<<END\n# data\n# data\n# END\ntool; other\n',
    },
  ))

test('a folder stands for its executables, in the option and on the command line', async () => {
  const echo = (text) => `#!/bin/sh\necho ${text}\n`
  const project = Project.with(
    { bin: ['first', 'second', { named: 'own.js' }] },
    {
      'first/tool': USAGE,
      'first/both': echo('first'),
      'first/named': echo('folder'),
      'first/notes': 'not a program\n',
      'second/both': echo('second'),
      'second/only': echo('only'),
      'third/extra': echo('extra'),
      'own.js': "console.log('own')",
      'a.txtar': 'tool\nstdout Usage\nboth\nstdout first\nnamed\nstdout own\nonly\nextra\n[exec:notes] exec false\n',
    },
  )
  for (const args of [[], ['check']]) {
    const { exitCode, all } = await project.cli([...args, '--bin', 'third'])
    expect(exitCode, all).toBe(0)
  }
  const run = await Project.with({ bin: 'gone' }, { 'a.txtar': 'exec true\n' }).run()
  expect([run.exitCode, run.output]).toEqual([1, expect.stringContaining('is not a folder with an executable')])
})
