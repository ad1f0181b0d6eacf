import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

const USAGE = `#!/bin/sh\n# Usage: tool NAME\nsed -n 's/^# \\(Usage.*\\)/\\1/p' "$(command -v tool)"\n`
const SIBLING = 'cat "$(dirname "$0")/../data"\n'

test('a script is itself on PATH, and finds the files beside it', async () => {
  const project = Project.with(
    { bin: { renamed: 'a/tool.sh', tool: 'b/tool', hiding: 'c/hiding', moved: 'd/other.sh' } },
    {
      data: 'data\n',
      // It is linked, so it brings no other program along.
      'a/tool.sh': USAGE.replace('-v tool', '-v renamed'),
      'a/deploy': '#!/bin/sh\n',
      'renamed.sh': '# EXPECT_OUTPUT: Usage: tool NAME\nrenamed && ! command -v deploy\n',
      // It reads itself and goes by its own path, so its folder is on PATH.
      'b/tool': USAGE + SIBLING,
      'b/tool-part': '#!/bin/sh\n',
      'both.txtar': "env PATH=/usr/bin:/bin\nexec sh -c tool\nstdout 'Usage: tool NAME\\ndata'\n",
      // One folder would hide cat, and the other has no file of the registered name.
      'c/hiding': `#!/bin/sh\n${SIBLING}`,
      'c/cat': '#!/bin/sh\nexit 1\n',
      'd/other.sh': `#!/bin/sh\n${SIBLING}`,
      'launched.sh': '# EXPECT_OUTPUT<<END\n# data\n# data\n# END\nhiding; moved\n',
    },
  )
  const run = await project.run()
  expect(run.statuses, run.output).toEqual({ 'renamed.sh': 'passed', 'both.txtar': 'passed', 'launched.sh': 'passed' })
})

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
