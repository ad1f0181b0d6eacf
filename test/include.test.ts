import { expect, test } from 'vitest'
import { Project } from './support/project.ts'

test('a file that is only included is no test, and one that includes itself still fails', async () => {
  const project = Project.with(
    {},
    {
      'test/a.txtar': 'env READY=1\ninclude $PROJECT_ROOT/lib/setup.txtar\ninclude named.txtar\n',
      'test/named.txtar': '# DESCRIPTION: a test too\nexec true\n',
      'lib/setup.txtar': 'exec test -n $READY\n',
      'loop/a.txtar': 'include b.txtar\n',
      'loop/b.txtar': 'include a.txtar\n',
    },
  )
  expect((await project.run()).statuses).toEqual({
    'test/a.txtar': 'passed',
    'test/named.txtar': 'passed',
    'loop/a.txtar': 'failed',
    'loop/b.txtar': 'failed',
  })
})
