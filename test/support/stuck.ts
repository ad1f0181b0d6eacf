import { globSync } from 'tinyglobby'
import { emulator, testFile } from '../../packages/craftos/test/support.ts'
import { until } from './processes.ts'
import { Project } from './project.ts'

/** Starts `sleep` in a session of its own and exits, as a daemon does. With `bare`, it has no variables either. */
const DAEMON = `const [seconds, bare] = process.argv.slice(2)
const options = { detached: true, stdio: 'ignore', env: bare ? {} : process.env }
require('node:child_process').spawn('/bin/sleep', [seconds], options).unref()`

/** A project with no time limits, a `daemon` program, and an emulator that ignores signals and has a child. */
export function leakyProject(nap, files) {
  const craftos = { executable: './craftos', timeout: 0, watchdog: 0 }
  return Project.with(
    { bin: { daemon: 'daemon.cjs' }, txtar: { timeout: 0 }, sh: { timeout: 0 }, craftos },
    {
      'daemon.cjs': DAEMON,
      craftos: `#!/bin/sh
[ "$1" = --version ] && exec '${emulator}' "$@"
trap '' INT TERM HUP
'${emulator}' "$@"
exec sleep ${nap}\n`,
      ...files,
    },
  )
}

/** A script of each format that never ends. */
export function stuckScripts(nap) {
  return {
    'stuck.txtar': `daemon ${nap}\nexec sh -c 'trap "" INT TERM; : >$HOME/stuck; sleep ${nap}'\n`,
    'stuck.sh': `# EXPECT_EXIT: 0\ndaemon ${nap}\ntrap "" INT TERM\n: >"$HOME/stuck"\nenv -i sleep ${nap}\n`,
    'tests/stuck.lua': testFile(`t.test('stuck', function()
  fs.open('/stuck', 'w').close()
  while true do os.pullEventRaw() end
end)`),
  }
}

/** Waits until that many of `stuckScripts` have left their mark in their work directories. */
export function untilStuck(project, count = 3) {
  return until(() => globSync('testscript-*/**/stuck', { cwd: project.tmp }).length === count)
}
