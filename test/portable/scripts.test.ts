import fs from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { expectPassed, isWine } from './support.ts'

const CLI = `import { execSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import readline from 'node:readline'
const [command, subject = ''] = process.argv.slice(2) as string[]
if (command === 'where') console.log(\`at \${path.resolve(subject)}\`)
if (command === 'json') console.log(JSON.stringify({ file: path.resolve(subject) }))
if (command === 'write') fs.mkdirSync(path.dirname(subject), { recursive: true }), fs.writeFileSync(subject, 'made\\n')
if (command === 'call') process.exitCode = spawnSync(subject, process.argv.slice(4), { stdio: 'inherit' }).status ?? 99
if (command === 'shell') execSync(subject, { stdio: 'inherit' })
if (command === 'get') console.log(await (await fetch(subject)).text())
if (command === 'ask') {
  const lines = readline.createInterface(process.stdin, process.stdout)
  lines.question('Name? ', (name) => (console.log('Hello,', name), lines.close()))
}
if (command === 'now') console.log(new Date().toISOString())
if (command === 'serve') http.createServer((_, response) => response.end('up')).listen(Number(subject), '127.0.0.1')
`

const PASSING = {
  'files.txtar': `mkdir a/b
cp docs/one.txt a/b
mv a/b/one.txt a/two.txt
cmp a/two.txt docs/one.txt
cp -r docs copy
cd copy
grep one one.txt
chmod 444 one.txt
exists -readonly one.txt
cd $WORK
chmod 555 copy
rm copy a
! exists copy a
-- docs/one.txt --
one
`,
  'crlf.txtar': 'exec node -p 1+1\r\ncmp stdout want\r\n-- want --\r\n2\r\n',
  'deep/placeholders.txtar': `exec tool where out/a.txt
match stdout want
exec tool where $PROJECT_ROOT/src/cli.ts
match stdout root
exec tool json out/a.txt
match stdout want.json
cmpjson stdout want.json
-- want --
at [WORK]/out/a.txt
-- root --
at [ROOT]/src/cli.ts
-- want.json --
{"file":"[WORK]/out/a.txt"}
`,
  'folders.txtar': `exec tool write out/sub/b.txt
exec tool write out/a.txt
cmpdir out want
tree out
cmp stdout listing
-- want/a.txt --
made
-- want/sub/b.txt --
made
-- listing --
a.txt
sub/b.txt
`,
  'server.txtar': `freeport PORT
exec tool serve $PORT &server&
waitfor port $PORT
fetch http://127.0.0.1:$PORT/
stdout ^up$
`,
  'example.txtar': fs.readFileSync(new URL('example.txtar', import.meta.url), 'utf8'),
  'stubs.txtar': `stub -stdout=version git ^--version$
stub -exit=2 git ^commit
exec tool call git --version
stdout '^git version 9$'
! exec tool call git commit -m 'say "a&b" 100%'
exitcode 2
called git '^commit -m say "a&b" 100%$'
exec tool shell 'git --version'
called -count=2 git version
-- version --
git version 9
`,
  'http.txtar': `server API
route GET /users/7 user.json
exec tool get $API/users/7
stdout Ada
grep '^GET /users/7$' requests
-- user.json --
{"name": "Ada"}
`,
  'clock.txtar': 'clock 2030-01-02T03:04:05Z\nexec tool now\nstdout ^2030-01-02T03:0\n',
  // Wine's terminals give no output.
  ...(!isWine && {
    'prompt.txtar': "term tool ask\nsee Name\ntype Ada\npress enter\nsee 'Hello, Ada'\nwait\n",
  }),
  'link.txtar': '[symlink] symlink latest -> v2\n[symlink] cmp latest v2\n-- v2 --\nnew\n',
}

const options = { bin: { tool: './src/cli.ts' } }

describe('scripts', () => {
  let run
  beforeAll(async () => {
    const project = Project.with(options, {
      'src/cli.ts': CLI,
      ...PASSING,
      'deep/fails.txtar': 'exec tool where out/a.txt\nstdout elsewhere\n',
      'shell.sh': '# EXPECT_OUTPUT: hi\necho hi\n',
      'second.sh': '#!/usr/bin/env sh\n# EXPECT_OUTPUT: hi\necho hi\n',
    })
    run = await project.run()
  })

  test.for(Object.keys(PASSING))('%s passes', (file) => expectPassed(run, file))

  test('a failure reads the same on every system', () => {
    expect(run.case('deep/fails.txtar')).toMatchObject({ status: 'failed', line: 2 })
    expect(run.output).toContain('at $WORK/out/a.txt')
    expect(run.output).toMatch(/❯ deep\/fails\.txtar:2:1\n.*exec tool where/)
  })

  test('a .sh test runs under the shell on PATH, and if there is none, one message says so', () => {
    const cases = ['shell.sh', 'second.sh'].map((file) => run.case(file))
    expect(cases.map(({ status }) => status).sort()).toEqual(isWine ? ['failed', 'skipped'] : ['passed', 'passed'])
    if (isWine) expect(run.output).toContain('Git for Windows')
  })
})

test('-u rewrites sections, writes paths as placeholders, and keeps CRLF', async () => {
  const lines = 'exec tool where out/a.txt\nmatch stdout want\nexec tool write out/sub/b.txt\ncmpdir out tree\n'
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  const project = Project.with(options, {
    'src/cli.ts': CLI,
    'a.txtar': crlf(`${lines}-- want --\nold\n-- tree/old --\n`),
  })
  const run = await project.run(['-u'])
  expectPassed(run, 'a.txtar')
  expect(project.read('a.txtar')).toBe(crlf(`${lines}-- want --\nat [WORK]/out/a.txt\n-- tree/sub/b.txt --\nmade\n`))
})
