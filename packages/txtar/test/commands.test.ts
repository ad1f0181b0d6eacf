import { execFileSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { NO_EXTENSIONS } from '../../../test/support/format.ts'
import { run } from './support.ts'

describe.concurrent('scripts that pass', () => {
  test.for([
    ['quotes', "exec printf '[%s]' a'b c'$X 'it''s' '' a#b\nstdout '^\\[ab c\\]\\[it''s\\]\\[\\]\\[a\\]$'"],
    [
      'expansion',
      "env A=1 'B=a.b'\nexec echo $A$A ${A}x $12 $$ a$ ${B@R} ${} ${V:-x}. ${\nstdout '^11 1x 2 \\$ a\\$ a\\\\.b  \\. $'",
    ],
    ['a byte-order mark and CRLF', '\ufeff# TIMEOUT: 5s\r\nexec echo hi\r\nstdout ^hi$\r\nexists f\r\n-- f --\r\n'],
    ['a byte-order mark before a header', '\ufeff# XFAIL: yes\nexec true\nskip'],
    ['a remark that starts like a header', '# Timeout: the server gives up by itself\nexec true'],
    [
      'names that objects inherit',
      'env __proto__=a constructor=b\nexec env\nstdout ^constructor=b$\nexec echo $__proto__$toString\nstdout ^a$',
    ],
    [
      'standard streams by name',
      "stdin in\nexec sh -c 'sleep 0.1; cat /dev/stdin >/dev/stderr; test -p /dev/stdout -o -S /dev/stdout'\ncmp stderr in\nexec cat /dev/stdin\n-- in --\nx",
    ],
    [
      'exitcode after a signal and after wait',
      "! exec sh -c 'kill -TERM $$'\nexitcode 143\n! exec sh -c 'exit 4' &j&\nwait j\nexitcode 4\n! exitcode 0",
    ],
    [
      'capture',
      "exec sh -c 'echo é=12; echo oops >&2'\ncapture A\ncapture B '=(\\d+)'\ncapture C '\\d'\ncapture D stderr\ncapture E 'x(.)' f\nexec echo $A,$B,$C,$D,$E\nstdout ^é=12,12,1,oops,ü$\n-- f --\nxü",
    ],
    [
      'match with an empty ellipsis',
      "exec printf 'a 1 b\\nz\\n'\nmatch stdout want\n-- want --\n...\na [..] b[..]\n...\nz\n...",
    ],
    [
      'cmpjson across notations',
      'cmpjson a b\n-- a --\n{"n":[1.50,-0,1e3],"s":"\\u00e9\\"1"}\n-- b --\n{"s":"é\\"1","n":[15e-1,0,1000]}',
    ],
    ['replace with $ and accents', "replace f é '$&ü'\ngrep -count=2 '\\$&ü' f\n-- f --\né é"],
    [
      'cp -r into a folder, keeping links and modes',
      'chmod 755 a/x\nsymlink a/l -> x\nmkdir b\ncp -r a b\nrm a\nexec b/a/l\n-- a/x --\n#!/bin/sh',
    ],
    [
      'any signal, and a job by its program word',
      'exec sh -c \'trap "echo got; exit" USR1; echo up; while :; do sleep 0.05; done\' &\nwaitfor output sh up\nkill -USR1 sh\nwait sh\nstdout got',
    ],
    [
      'waitfor while an unrelated job has failed as it should',
      "! exec false &\nexec sh -c 'sleep 0.2; : >f' &\nwaitfor file f",
    ],
    [
      'a job that handles SIGINT at the end',
      "exec sh -c 'trap exit INT; : >up; while :; do sleep 0.05; done' &\nwaitfor file up",
    ],
    ['two free ports', 'freeport A\nfreeport B\nexec test $A != $B'],
    [
      'a terminal that is not standard input',
      "ttyin word\nexec sh -c 'test ! -t 0 && read w </dev/tty && echo $w'\nstdout ^open$\nttyout 'open\\r\\n'\n-- word --\nopen",
    ],
  ])('%s', async ([, script]) => {
    const { verdict, message, transcript } = await run(script)
    expect([verdict, message], transcript).toEqual([script.endsWith('skip') ? 'skip' : 'pass', undefined])
  })
})

describe.concurrent('scripts that fail', () => {
  test.for([
    ['-- ../out --\n', 0, 'no command'],
    ['exec true\n-- ../out --\n', 0, 'outside the work directory'],
    ['exec true\n-- /tmp/out --\n', 0, 'outside the work directory'],
    ['# note\rexec false\r', 1, 'CR alone'],
    ['!exec false', 1, 'did you mean "! exec"'],
    ['mkdir /proc/nope/x', 1, 'mkdir'],
    [Buffer.from("# café\n! stdout 'café'", 'latin1'), 2, 'not UTF-8'],
    ['exists b\n-- a --\n-- b -- \n', 1, 'line 3 is not a section marker'],
    ['chmod 755 x\nexec ./x\n-- x --\n#!/bin/sh\r\n', 2, 'ends with CRLF'],
    ['# XFAIL: x\nchmod 755 x\nttyin x\nexec ./x\n-- x --\n#!/no/such\n', 4, 'interpreter /no/such does not exist'],
    ['echo hi', 1, 'write "exec echo"'],
    ['exec true\n-- want -- \nx', 2, 'a section marker is'],
    ['exec\u00a0true', 1, 'not plain ASCII'],
    ['[gc] exec true', 1, 'give it a value'],
    ['[exce:sh] exec true', 1, 'did you mean "exec:sh"'],
    ['[exec:$UNSET] exec false\n[!exec:] exists absent', 2, 'absent'],
    ['! cd absent', 1, 'cd cannot be negated'],
    ['! wait', 1, 'wait cannot be negated; to expect a failure, put the ! on the line that starts the program'],
    ['exec &name&', 1, 'usage: exec'],
    ['exitcode 0', 1, 'no program has run'],
    ["! exec sh -c 'exit 3'\nexitcode 2", 2, 'was 3, expected 2'],
    ['exec echo a\ncapture V b', 2, 'no match for "b"'],
    ['sleep 2', 1, 'with a unit'],
    ['replace f x y\n-- f --\nz', 1, 'does not contain "x"'],
    ['cp d e\n-- d/f --', 1, 'use cp -r'],
    ['exec sleep 9 &\nkill -TREM', 2, 'did you mean "-TERM"'],
    [
      "exec sh -c 'echo $$ >pid' &j&\nexec sh -c 'until [ -s pid ] && ! kill -0 $(cat pid); do sleep 0.02; done'\nkill j",
      3,
      'already finished',
    ],
    ['cd $PROJECT_ROOT\nrm $UNSET', 2, '$UNSET is empty or not set'],
    ["exec printf 'a b\\n'\nmatch stdout want\n-- want --\na[..]c", 2, 'does not match'],
    ["exec printf 'a\\nb\\n'\nmatch stdout want\n-- want --\na[..]b", 2, 'does not match'],
    [
      'cmpjson a b\n-- a --\n[9007199254740993]\n-- b --\n[9007199254740992]',
      1,
      '$[0]: expected 9007199254740992, got 9007199254740993',
    ],
    [
      'cmpjson a b\n-- a --\n{"__proto__":"1","x":[]}\n-- b --\n{"__proto__":1,"x":{}}',
      1,
      '$.__proto__: expected 1, got "1"\n  $.x: expected an object, got an array',
    ],
    ['! cmpjson a b\n-- a --\n{\n-- b --\n{}', 1, 'a is not JSON'],
    ['grep ^a$ f\n-- f --\na\r\n', 1, 'only line ends differ'],
    ['exec echo a b\nstdout "a b"', 2, "set dialect: 'rs'"],
    ["exec printf a\nstdout 'a\\n'", 2, "set dialect: 'rs'"],
    ['ttyin f\nexec true &\n-- f --\nx', 2, 'background job cannot have the terminal'],
    ['waitfor url ftp://x', 1, 'not an http or https URL'],
  ])('%j at line %i', async ([script, line, reason]) => {
    expect(await run(script)).toMatchObject({ verdict: 'fail', line, message: expect.stringContaining(reason) })
  })

  test.for(['output j ready', 'file f', 'port $P', 'url http://127.0.0.1:$P/'])(
    'waitfor %s, as soon as the job dies',
    async (what) => {
      const result = await run(`freeport P\n! exec sh -c 'echo no config >&2; exit 3' &j&\nwaitfor ${what}`)
      expect(result).toMatchObject({
        verdict: 'fail',
        line: 3,
        message: expect.stringContaining('j exited with status 3'),
      })
      expect(result.transcript).toContain('[stderr]\nno config')
    },
  )
})

test('what happened during a sleep is known after it, even if the worker was held up', async () => {
  const untilExited = ': >go; until [ -s pid ] && ps -o state= -p $(cat pid) | grep -q Z; do sleep 0.02; done'
  const stall = (script) => process.nextTick(execFileSync, 'sh', ['-c', untilExited], { cwd: script.getEnv('WORK') })
  const result = await run(
    "exec sh -c 'echo $$ >pid; until [ -e go ]; do sleep 0.02; done' &j&\nexec true\nstall\nsleep 1ms\nkill j",
    {},
    { extensions: { ...NO_EXTENSIONS, commands: new Map([['stall', stall]]) } },
  )
  expect(result).toMatchObject({ verdict: 'fail', line: 5, message: 'sh has already finished' })
})

test('a negated pattern in double quotes leaves a warning', async () => {
  expect(await run('exec echo error\n! stdout "error"')).toMatchObject({
    verdict: 'pass',
    warnings: [expect.stringMatching(/^line 2: the double quotes/)],
  })
})

test('continueOnError reports every failure, and a later skip hides none', async () => {
  const { verdict, errors, transcript } = await run(
    '# one\nexec false\n# two\nexec echo fine\n# three\nexists x\nskip',
    { continueOnError: true },
  )
  expect([verdict, errors.map(({ frames }) => frames[0].line)]).toEqual(['fail', [2, 6]])
  expect(transcript).toContain('> exec false')
  expect(transcript).not.toContain('fine')
})

test('requireUniqueNames and requireExplicitExec', async () => {
  const programs = new Map([['yes-sir', { file: '/bin/sh', args: ['-c', 'true'], env: {} }]])
  expect(await run('exec true\n-- a --\n-- ./a --', { requireUniqueNames: true })).toMatchObject({
    verdict: 'fail',
    line: 0,
  })
  expect(await run('exec yes-sir\nyes-sir', { requireExplicitExec: true }, { programs })).toMatchObject({
    verdict: 'fail',
    line: 2,
  })
})

test('a verbose transcript starts with the variables, but never shows those of the host', async () => {
  process.env.HOST_SECRET = 'hunter2'
  const { full } = await run(
    'env\nenv HOST_SECRET\n[!env:HOST_SECRET] exec false',
    { dialect: 'rs' },
    { verbose: true },
  )
  expect(full.preamble).toContain('WORK=$WORK')
  expect(full.transcript).toContain('HOST_SECRET=(inherited)')
  expect(full.preamble + full.transcript).not.toContain('hunter2')
})
