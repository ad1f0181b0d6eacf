import { beforeAll, expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { expectPassed, isWindows } from './support.ts'

const AWKWARD = [
  'a b',
  '',
  'a&b',
  'x|y',
  '^',
  '"q"',
  'say "hi" & bye',
  '%PATH%',
  '100%',
  'end\\',
  'a\\"b',
  '<>',
  '(!x!)',
  'é日本',
]
const words = AWKWARD.map((word) => `'${word}'`).join(' ')
const wanted = `-- want --\n${JSON.stringify(AWKWARD)}\n`

const SCRIPTS = {
  'a TypeScript program gets its arguments as written': `exec show ${words}\ncmp stdout want\n${wanted}`,
  'another program starts it by name, with no shell': `exec node $PROJECT_ROOT/call.js show ${words}\ncmp stdout want\n${wanted}`,
  'a shell starts it by name': `exec node $PROJECT_ROOT/shell.js 'show one "two words"'\nstdout '^\\["one","two words"\\]$'\n`,
  'its input and its status pass through the launcher': `stdin in\n! exec node $PROJECT_ROOT/call.js upper\nexitcode 3\nstdout ^HELLO$\n-- in --\nhello\n`,
  'a wrapper script in bin gets its arguments as written': `exec wrapped ${words}\ncmp stdout want
exec node $PROJECT_ROOT/call.js wrapped ${words}\ncmp stdout want\n${wanted}`,
  'a wrapper script is found on PATH': `env PATH=$PROJECT_ROOT\${/}tools\${:}$PATH\n[!exec:wrapper] exec missing
exec wrapper ${words}\ncmp stdout want\n${wanted}`,
  'a folder in bin registers a wrapper script under its bare name': `listed ${words}\ncmp stdout want\n${wanted}`,
  'a #! line is followed': `chmod 755 tool\nexec ./tool\nstdout ^followed$\n-- tool --\n#!/usr/bin/env node\nconsole.log('followed')\n`,
  'a binary in bin runs under its registered name': `exec runtime -p 6*7\nstdout ^42$\n`,
  'a program has its own home and temporary folder': `exec node -p os.homedir()\nstdout ^\${HOME@R}$
exec node -p os.tmpdir()\nstdout ^\${TMPDIR@R}$
env HOME=$WORK\nexec node -p os.homedir()\nstdout ^\${WORK@R}$\n`,
  "Go's variables and conditions tell the system": isWindows
    ? `[unix] exec missing\n[!windows] exec missing\nexec node$exe -p process.argv[1] \${/}\${:}$devnull$exe\nstdout '^\\\\;NUL\\.exe$'\n`
    : `[!unix] exec missing\n[windows] exec missing\nexec node$exe -p process.argv[1] \${/}\${:}$devnull$exe\nstdout ^/:/dev/null$\n`,
  'the null device can be read and written': `stdin $devnull\nexec show\ncp stdout $devnull\ncmp empty $devnull\n-- empty --\n`,
  'the case of a variable counts as it does on the system': `env Color=red\nenv COLOR=blue\nexec node -p process.env.Color+process.argv[1] $Color
stdout ^${isWindows ? 'blueblue' : 'redred'}$\n`,
}

const fileOf = (name) => `${name.replaceAll(/\W+/g, '-')}.txtar`

let run
beforeAll(async () => {
  const wrapper = (name) =>
    isWindows
      ? { [`${name}.cmd`]: '@node "%~dp0..\\tools\\plain.js" %*\r\n' }
      : { [name]: '#!/bin/sh\nexec node "${0%/*}/../tools/plain.js" "$@"\n' }
  const bin = { show: './src/show.ts', upper: './src/upper.ts', wrapped: './tools/wrapper', broken: './src/broken.ts' }
  const project = new Project(
    {
      'vitest.config.js': `import testscript from 'vitest-testscript'
export default { plugins: [testscript({ bin: ['libexec', { ...${JSON.stringify(bin)}, runtime: process.execPath }] })] }`,
      'src/show.ts': "import { encode } from './encode.js'\nconsole.log(encode(process.argv.slice(2)))\n",
      'src/encode.ts': 'export const encode = (words: string[]): string => JSON.stringify(words)\n',
      'src/upper.ts':
        "import fs from 'node:fs'\nconsole.log(fs.readFileSync(0, 'utf8').toUpperCase())\nprocess.exitCode = 3 as number\n",
      'src/broken.ts': 'const = 1\n',
      'call.js': `import { spawnSync } from 'node:child_process'
process.exitCode = spawnSync(process.argv[2], process.argv.slice(3), { stdio: 'inherit' }).status ?? 99\n`,
      'shell.js': "import { execSync } from 'node:child_process'\nexecSync(process.argv[2], { stdio: 'inherit' })\n",
      'tools/plain.js': 'console.log(JSON.stringify(process.argv.slice(2)))\n',
      ...wrapper('tools/wrapper'),
      ...wrapper('libexec/listed'),
      ...Object.fromEntries(Object.entries(SCRIPTS).map(([name, text]) => [fileOf(name), text])),
      'swallowed.txtar': '! exec node $PROJECT_ROOT/call.js broken\n',
      'missing.txtar': 'exec no-such-program\n',
      'text.txtar': 'chmod 755 notes.js\nexec ./notes.js\n-- notes.js --\nconsole.log(1)\n',
    },
    { name: 'my project (é)' },
  )
  run = await project.run()
})

test.for(Object.keys(SCRIPTS))('%s', (name) => expectPassed(run, fileOf(name)))

test('a program that did not build fails the script, even if its caller swallows that', () => {
  expect(run.case('swallowed.txtar')).toMatchObject({ status: 'failed', message: expect.stringContaining('broken.ts') })
})

test('a program that cannot start is named', () => {
  expect(run.case('missing.txtar').message).toContain('no-such-program was not found on PATH')
  expect(run.case('text.txtar').message).toMatch(/notes\.js could not start: .* has no #! line/)
})
