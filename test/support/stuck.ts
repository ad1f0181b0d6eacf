import { globSync } from 'tinyglobby'
import { emulator, testFile } from '../../packages/craftos/test/support.ts'
import { until } from './processes.ts'
import { Project } from './project.ts'

/** Starts `sleep` in a session of its own and exits, as a daemon does. With `bare`, it has no variables either. */
const DAEMON = `const [seconds, bare] = process.argv.slice(2)
const options = { detached: true, stdio: 'ignore', env: bare ? {} : process.env }
require('node:child_process').spawn('/bin/sleep', [seconds], options).unref()`

/** Where no watcher looks. */
export const MODE = 'node_modules/shared/mode'

/** A project with no time limits, a `daemon` program, and an emulator that ignores signals and has a child. */
export function leakyProject(nap, files, test) {
  const craftos = { executable: './craftos', mounts: { '/shared': 'node_modules/shared' }, timeout: 0, watchdog: 0 }
  return Project.with(
    { bin: { daemon: 'daemon.cjs' }, txtar: { timeout: 0 }, sh: { timeout: 0 }, craftos },
    {
      [MODE]: 'stuck',
      'daemon.cjs': DAEMON,
      craftos: `#!/bin/sh
[ "$1" = --version ] && exec '${emulator}' "$@"
trap '' INT TERM HUP
'${emulator}' "$@"
exec sleep ${nap}\n`,
      ...files,
    },
    test,
  )
}

/** A script of each format that starts a daemon, and then never ends, unless `MODE` says `calm`. */
export function stuckScripts(nap) {
  const hang = `grep -q calm "$PROJECT/${MODE}" && exit; trap "" INT TERM; : >"$HOME/stuck"; env -i sleep ${nap}`
  return {
    'stuck.txtar': `daemon ${nap}\nenv PROJECT=$PROJECT_ROOT\nexec sh -c '${hang}'\n`,
    'stuck.sh': `# EXPECT_EXIT: 0\ndaemon ${nap}\nPROJECT=.\n${hang}\n`,
    'tests/stuck.lua': testFile(`t.test('stuck', function()
  if fs.open('/shared/mode', 'r').readAll() == 'calm' then return end
  fs.open('/stuck', 'w').close()
  while true do os.pullEventRaw() end
end)`),
  }
}

/** Waits until all three `stuckScripts` have left their mark in their work directories. */
export function untilStuck(project) {
  return until(() => globSync('testscript-*/**/stuck', { cwd: project.tmp }).length === 3)
}
