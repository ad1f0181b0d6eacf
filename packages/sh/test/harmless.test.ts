import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { runScript, temporaryDirectory } from '../../../test/support/format.ts'
import { sh } from '../src/index.ts'

const format = () => sh({ shells: [], timeout: 20_000, strictHeaders: false })

describe.concurrent.for([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n'), false],
  ['a byte-order mark', (text) => `\ufeff${text}`, false],
  ['an update to try', (text) => text.replace('OUTPUT: ', 'OUTPUT: not '), true],
])('a test with %s', ([, save, update]) => {
  test.for(['$0', '${BASH_SOURCE[0]}'])('finds the real files from %s, and copies them', async (self) => {
    const root = temporaryDirectory()
    fs.mkdirSync(`${root}/fixtures`)
    fs.writeFileSync(`${root}/fixtures/a`, 'precious')
    const text = `#!/usr/bin/env bash
# EXPECT_OUTPUT: 1 4
cp -r "$(dirname "${self}")/fixtures" "$TEST_TMPDIR/copy" && rm "$TEST_TMPDIR/copy/a"
echo $(find "$(dirname "${self}")/fixtures" -type f | wc -l) $LINENO
`
    const { verdict, transcript } = await runScript(format(), 'a.sh', save(text), { root, update })
    expect(verdict, transcript).toBe('pass')
    expect(fs.readdirSync(root, { recursive: true }).sort()).toEqual(['a.sh', 'fixtures', 'fixtures/a'])
  })
})

test("nothing in a test's environment leads to the user's own things", async () => {
  const home = temporaryDirectory()
  const root = `${home}/project`
  fs.mkdirSync(root)
  const inherited = {
    PATH: `${home}/bin:${process.env.PATH}`,
    HOME: home,
    GIT_DIR: '/elsewhere/.git',
    GIT_INDEX_FILE: '.git/index',
    GIT_AUTHOR_NAME: 'Ada',
    SSH_AUTH_SOCK: '/run/agent',
    XDG_CONFIG_HOME: '/elsewhere/config',
    TOOL_CACHE: `${home}/.cache/tool`,
    TOOL_PLUGINS: `/usr/share:${home}/plugins`,
    FIXTURES: `${root}/fixtures`,
    TMPDIR: `${home}/tmp`,
    AI_COMMAND: 'model',
  }
  const text = `# EXPECT_EXIT: 0
set -ex
test -z "$GIT_DIR$GIT_INDEX_FILE$SSH_AUTH_SOCK$XDG_CONFIG_HOME$AI_COMMAND"
test "$TOOL_CACHE $TOOL_PLUGINS" = "$HOME/.cache/tool /usr/share:$HOME/plugins"
test "$GIT_AUTHOR_NAME $FIXTURES \${PATH%%:*} $CHOSEN" = 'Ada ${root}/fixtures ${home}/bin ${home}/chosen'
mktemp
`
  const testEnv = { CHOSEN: `${home}/chosen` }
  const { verdict, transcript } = await runScript(format(), 'a.sh', text, { root, inherited, testEnv })
  expect(verdict, transcript).toBe('pass')
})

test('a file with no header is refused where it would be run', async () => {
  await expect(runScript(format(), 'deploy.sh', '#!/bin/sh\necho deployed\n')).rejects.toThrow('this file is not run')
})

test('with CRLF, a fatal error of the shell has its usual status', async () => {
  const text = '#!/usr/bin/env bash\r\n# EXPECT_EXIT: 1\r\n: ${UNSET?}\r\n'
  expect((await runScript(format(), 'a.sh', text)).verdict).toBe('pass')
})
