import fs from 'node:fs'
import path from 'node:path'
import { execaSync } from 'execa'
import { describe, expect, test } from 'vitest'
import { modules, product } from './support/install.ts'
import { processesWith, until } from './support/processes.ts'
import { cleanEnvironment, Project } from './support/project.ts'
import { asOrdinaryUser } from './support/users.ts'

const succeeds = (file, ...args) => execaSync(file, args, { reject: false }).exitCode === 0

test("programs get the user's test.env, and none of Vitest's own variables", async () => {
  const probe = `test "$MINE" = yes && ! env | grep -E "^(VITEST|TEST=|NODE_ENV|MODE|DEV|PROD|SSR|BASE_URL|FORCE_TTY)"`
  const files = {
    'a.sh': `# EXPECT_EXIT: 0\n${probe}\n`,
    'b.txtar': `exec sh -c '${probe}'\n`,
  }
  const run = await Project.with({}, files, { env: { MINE: 'yes' } }).run()
  expect(run.statuses, run.output).toEqual({ 'a.sh': 'passed', 'b.txtar': 'passed' })
})

test('UTF-16 with no byte-order mark is refused', async () => {
  const files = {
    'a.sh': Buffer.from('# EXPECT_OUTPUT: a\necho b\n', 'utf16le'),
    'b.txtar': Buffer.from('# a\nexec false\n', 'utf16le').swap16(),
  }
  const { files: results } = await Project.with({}, files).run()
  for (const name of Object.keys(files)) expect(JSON.stringify(results[name])).toContain('saved as UTF-16')
})

describe.runIf(process.platform === 'linux' && succeeds('which', 'ssh-agent'))('for an ordinary user', () => {
  const agent = (name) => `eval "$(ssh-agent -s -a ${name})"`

  test("ssh-agent ends with its own script, and another script's lives on", async () => {
    const project = Project.with({}, {})
    const socket = (name) => path.join(project.tmp, `${name}.sock`)
    project.write({
      'a.txtar': `exec sh -c '${agent(socket('a'))}; echo $SSH_AGENT_PID >$0' $PROJECT_ROOT/a.pid\nwaitfor file $PROJECT_ROOT/b.started\n`,
      'b.sh': `# EXPECT_EXIT: 0
# TIMEOUT: 60s
${agent(socket('b'))}
touch b.started
until [ -s a.pid ] && ! grep -qs ') [^Z]' /proc/$(cat a.pid)/stat; do sleep 0.05; done
grep -q ') [^Z]' /proc/$SSH_AGENT_PID/stat
`,
    })
    const run = await project.run(['--maxWorkers=2'], asOrdinaryUser(project))
    expect(run.statuses, run.output).toEqual({ 'a.txtar': 'passed', 'b.sh': 'passed' })
    expect(processesWith(socket('a'), socket('b'))).toEqual([])
  })

  test('ssh-agent ends when Vitest is killed', async () => {
    const project = Project.with({}, {})
    const socket = path.join(project.tmp, 'a.sock')
    project.write({ 'a.sh': `# EXPECT_EXIT: 0\n# TIMEOUT: 60s\n${agent(socket)}\ntouch started\nsleep 60\n` })
    const vitest = project.vitest(['run'], { ...asOrdinaryUser(project), detached: true })
    await until(() => project.exists('started'))
    process.kill(-Number(vitest.pid), 'SIGKILL')
    await until(() => processesWith(socket).length === 0)
  })
})

describe.runIf(succeeds('unshare', '-m', 'true'))('with mounts of its own', () => {
  /** Runs shell lines in the project, in a mount namespace that takes their mounts away afterwards. */
  function withMounts(project, lines) {
    const functions = `vitest() { "$0" ${modules}/vitest/vitest.mjs "$@"; }; cli() { "$0" ${product}/dist/cli.js "$@"; }`
    const env = { ...cleanEnvironment(), TMPDIR: project.tmp }
    const options = { cwd: project.root, env, extendEnv: false, all: true, reject: false }
    return execaSync('unshare', ['-m', 'sh', '-c', `${functions}\n${lines}`, process.execPath], options).all
  }

  test('neither rm nor the clean-up empties what is mounted in $WORK', () => {
    const mount = 'mkdir a/m\nexec mount --bind $PROJECT_ROOT/data a/m\n'
    const project = Project.with({}, { 'data/precious': '', 'left.txtar': mount, 'rm.txtar': `${mount}rm a\n` })
    const output = withMounts(project, 'vitest run; sleep 1')
    expect(output).toContain('cannot remove $WORK/a/m: something is still mounted there')
    expect(output).toContain('2 failed')
    expect(project.exists('data/precious')).toBe(true)
  })

  test('on a full disk, -u, unpack and pack fail, and leave nothing half written', () => {
    const script = 'exec seq 9000\ncmp stdout want\n-- want --\nold\n-- input --\ntyped\n'
    const large = 'line\n'.repeat(9000)
    const project = Project.with({}, { script, archive: `-- a --\n-- b/c --\n${large}`, 'folder/a': large })
    const output = withMounts(
      project,
      `mkdir small && mount -t tmpfs -o size=16k none small && cp script small/a.txtar
      vitest run -u; echo update=$?; cli unpack archive small; echo unpack=$?; cp -r small after
      cli pack folder >small/packed; echo pack=$?`,
    )
    expect(output.match(/^\w+=\d+$/gm), output).toEqual(['update=1', 'unpack=1', 'pack=1'])
    expect([fs.readdirSync(project.path('after')), project.read('after/a.txtar')]).toEqual([['a.txtar'], script])
  })

  test('with a noexec temporary folder, the program in bin is still the one that runs', () => {
    const project = Project.with(
      { bin: { tool: './tool.js' } },
      {
        'tool.js': "console.log('real')",
        'global/tool': '#!/bin/sh\necho impostor\n',
        'a.sh': '# EXPECT_OUTPUT: real\ntool\n',
        'b.txtar': 'exec tool\nstdout real\nexec sh -c tool\nstdout real\n',
      },
    )
    const output = withMounts(project, 'mount -t tmpfs -o noexec none $TMPDIR && PATH=$PATH:$PWD/global vitest run')
    expect(output).toContain('2 passed (2)')
  })
})

test('only a script of the semantic tier reaches a model, and it is the one that the host names', async () => {
  const project = Project.with(
    { bin: { 'ai-test': `${product}/dist/ai-test.js` } },
    {
      'path/claude': '#!/bin/sh\ntouch "$0.called"\n',
      model: `#!/bin/sh\ncat >/dev/null; echo >>"$0.called"; echo '{"reason":"yes","verdict":true}'\n`,
      helper: '#!/bin/sh\necho sorry | ai-test apologises\n',
      'direct.txtar': 'exec echo sorry\nstdin stdout\nexec ai-test apologises\n',
      'direct.sh': '# EXPECT_EXIT: 0\necho sorry | ai-test apologises\n',
      'hidden.txtar': 'exec $PROJECT_ROOT/helper\n',
    },
  )
  const env = { PATH: `${project.path('path')}:${process.env.PATH}`, AI_COMMAND: project.path('model') }
  const without = await project.run(['--tags-filter=!semantic'], { env })
  expect(without.case('hidden.txtar').message).toContain('# TIER: semantic')
  expect(project.exists('model.called')).toBe(false)
  await project.run([], { env })
  expect([project.read('model.called'), project.exists('path/claude.called')]).toEqual(['\n\n', false])
})
