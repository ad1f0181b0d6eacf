import { execa } from 'execa'
import { beforeAll, describe, expect, test } from 'vitest'
import { until } from '../support/processes.ts'
import { Project } from '../support/project.ts'
import { DAEMON, expectGone, expectPassed, isAlive, isWindows, LINGER } from './support.ts'

const bin = { linger: './linger.js', daemon: './daemon.js' }
const programs = { 'linger.js': LINGER, 'daemon.js': DAEMON }

describe('when a script ends', () => {
  let project, run
  beforeAll(async () => {
    project = Project.with(
      { bin },
      {
        ...programs,
        'daemon.txtar': 'exec daemon $PROJECT_ROOT/daemon.port\nwaitfor file $PROJECT_ROOT/daemon.port\n',
        'job.txtar': 'exec linger $PROJECT_ROOT/job.port &\nwaitfor file $PROJECT_ROOT/job.port\n',
        'timeout.txtar': '# TIMEOUT: 5s\nexec linger $PROJECT_ROOT/timeout.port\n',
        'kill.txtar': `mkdir held
cd held
! exec linger $WORK/up &server&
waitfor file $WORK/up
cd ..
kill server
wait server
exitcode 137
rm held
! exists held
`,
        'busy.txtar': `mkdir held
cd held
exec node -e 'fs.openSync("open", "w"); setTimeout(Date, 1500)' &
cd ..
waitfor file held/open
rm held
! exists held
`,
        'term.txtar': '! exec node -e setInterval(Date,1000) &job&\nkill -TERM job\nwait job\n',
      },
    )
    run = await project.run()
  })

  test('a daemon and a background job are killed, and the files that they held open are removed', async () => {
    for (const file of ['daemon.txtar', 'job.txtar']) expectPassed(run, file)
    await expectGone(project, ['daemon.port', 'job.port'])
  })

  test('a program that runs too long fails its line, and is killed', async () => {
    expect(run.case('timeout.txtar')).toMatchObject({ status: 'failed', verdict: 'timeout', line: 2 })
    await expectGone(project, ['timeout.port'])
  })

  test('kill ends a job, whose folder can then be removed', () => expectPassed(run, 'kill.txtar'))

  test('rm waits for a folder that a program still has open', () => expectPassed(run, 'busy.txtar'))

  test('a signal is sent, or refused where the system lacks it', () => {
    if (isWindows) expect(run.case('term.txtar').message).toContain('Windows cannot send SIGTERM')
    else expectPassed(run, 'term.txtar')
  })
})

const KILLS = {
  'Vitest is killed': (vitest) => vitest.kill('SIGKILL'),
  // Editors and CI services do this to stop a run.
  ...(isWindows && {
    'its whole tree is killed': ({ pid }) => execa('taskkill', ['/F', '/T', '/PID', `${pid}`], { reject: false }),
  }),
}

test.for(Object.keys(KILLS))('nothing is left when %s', async (how) => {
  const script = '# TIMEOUT: 5m\nexec daemon $PROJECT_ROOT/daemon.port\nexec linger $PROJECT_ROOT/job.port\n'
  const project = Project.with({ bin }, { ...programs, 'stuck.txtar': script })
  const notes = ['daemon.port', 'job.port']
  const vitest = project.vitest(['run'])
  await until(() => notes.every((note) => project.exists(note)))
  for (const note of notes) expect(await isAlive(project, note)).toBe(true)
  await KILLS[how](vitest)
  await vitest
  await expectGone(project, notes)
})
