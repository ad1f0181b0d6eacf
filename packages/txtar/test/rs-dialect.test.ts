import { describe, expect, test } from 'vitest'
import { run } from './support.ts'

process.env.FROM_HOST = 'host'

/** For each way in which the dialect differs: a script that passes, and one that fails on its last command. */
const DIFFERENCES = {
  'quotes and escapes': [
    String.raw`exec printf "%s|" "a b" 'c\'d' e\tf 'g\"' '' x''y` +
      '\n' +
      String.raw`stdout '^a b\|c\'d\|e\tf\|g\\\\"\|\|xy\|$'`,
    "exec echo 'it''s'\nstdout \"it's\"",
  ],
  'comments and conditions': ['  # a comment\n[unix][!windows]exec echo a#b\nstdout a#b', 'exec echo a # b\nstdout a'],
  sections: [
    "exec printf 'a\\\\n\\\\nb'\ncmp stdout f\n  -- f -- \r\na\r\n\r\nb\r\n\r\n",
    'exec echo a\ncmp stdout f\n-- f --\na',
  ],
  environment: ["exec sh -c 'echo $FROM_HOST; test -d $WORK'\nstdout host", 'exists .tmp'],
  expansion: [
    "env A=1 AB=2 R=a.b\nexec echo $AB '$A' $FROM_HOST a.b\nstdout '^$AB \\$$A \\$FROM_HOST ${R@R}$$'",
    "exec echo host\nstdout '$FROM_HOST'",
  ],
  'whole output or a regex': [
    "exec printf 'é ٣\\\\nb \\\\n'\nstdout 'é ٣\\nb\\n'\nstdout '^\\w\\s\\d.b$'\nstdout '\\bé\\b.'",
    'exec echo hello world\nstdout hello',
  ],
  anchors: ["exec printf 'a\\\\nb'\nstdout '^a.b$'", "exec printf 'a\\\\nb'\nstdout '^b$'"],
  'word boundaries': ["exec echo naïve\n! stdout '(\\bve)'", "exec echo naïve\nstdout '(\\bve)'"],
  'empty output and files as patterns': [
    'exec echo hi\nstderr -\nstdout want\n-- want --\nhi\n',
    'exec echo hi\nstdout -',
  ],
  counts: ['exec echo a+ a+\nstdout a+ -count=2\nstdout -count=0 b', 'exec echo a a\nstdout a -count=1'],
  grep: [
    "grep ^b f g\nstdout 'f:2: b1\\ng:1: b2'\n! grep z f\n-- f --\na\nb1\n-- g --\nb2",
    'grep a.b f\n-- f --\na\nb',
  ],
  negation: ['! cd absent\n! cp absent x\n! cmp absent f\n-- f --', '! mkdir made'],
  'what fails even under negation': ['[windows] ! exec true\n! exists a b', '! cd'],
  paths: ['cd sub\nexists top\nexec cat inner\n-- top --\n-- sub/inner --', 'cd sub\nexists inner\n-- sub/inner --'],
  cmpenv: ['env V=x\ncmpenv a b\n-- a --\n  x $NOPE\n-- b --\n$V $NOPE  ', 'cmpenv a b\n-- a --\nx  y\n-- b --\nx y'],
  'unquote and stop': [
    "unquote f\nexec printf 'plain\\\\nq'\ncmp stdout f\nstop two words\n-- f --\nplain\n>q",
    'unquote absent',
  ],
  'symlink and jobs': [
    'symlink f l\nexists l\n! exec sleep 9 &\nkill sleep\nwait sleep\n-- f --',
    'exec false &\nwait false',
  ],
  conditions: ['[!debug] exec false\n[release] exec false\n[mac] [!macos] exec false', '[debug] exec false'],
}

describe.concurrent.for(Object.entries(DIFFERENCES))('%s', ([, [passing, failing]]) => {
  test('passes', async () => {
    const { verdict, message, transcript } = await run(passing, { dialect: 'rs' })
    expect([verdict, message], transcript).toEqual(['pass', undefined])
  })

  test('fails', async () => {
    const line = failing.split('\n--')[0].split('\n').length
    expect(await run(failing, { dialect: 'rs' })).toMatchObject({ verdict: 'fail', line })
  })
})

test.for(['exec echo "open', '! nosuchcommand', '! stdout "("', '[nosuch] exec true'])(
  '%s is not understood',
  async (script) => {
    expect((await run(script, { dialect: 'rs' })).errors[0].kind).toBe('broken')
  },
)

test('a pattern built to backtrack ends, even on the path that needs the native engine', async () => {
  const result = await run(`exec echo é${'a'.repeat(60)}!\n! stdout '(a+)+\\b$'`, { dialect: 'rs', timeout: 1500 })
  expect(result).toMatchObject({ verdict: 'timeout', line: 2 })
})
