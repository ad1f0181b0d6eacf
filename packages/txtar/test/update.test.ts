import fs from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FUZZ, temporaryDirectory } from '../../../test/support/format.ts'
import { run } from './support.ts'

const update = (text, options, host) => run(text, options, { update: true, ...host })

describe.concurrent('rewrites', () => {
  test.for([
    [
      'only the named section',
      '\ufeffexec echo new\r\ncmp stdout b\n--  a  --\r\nx\r\n-- b --\n',
      'old\n',
      'new\n',
      '-- c --\nend',
    ],
    ['the last of two with one name', 'exec echo new\ncmp stdout a\n-- a --\nfirst\n-- a --\n', 'old', 'new\n', ''],
    ['an unterminated marker', 'exec echo new\ncmp stdout a\n-- a --', '', '\nnew\n', ''],
    ['from another folder', 'exec echo new\ncd d\ncmp stdout ../a\n-- d/a --\n-- a --\n', 'old\n', 'new\n', ''],
    [
      'quoted, if the script unquotes it',
      "unquote a\nexec echo '-- x --'\ncmp stdout a\n-- a --\n",
      '',
      '>-- x --\n',
      '',
    ],
    ['JSON', 'exec printf \'{"b":1,"a":[]}\'\ncmpjson stdout a\n-- a --\n', '{}\n', '{\n  "a": [],\n  "b": 1\n}\n', ''],
    [
      'around the wildcards that still fit',
      "exec printf 'v2\\ntook 3ms\\nx\\ny\\nbye\\nid: none\\n'\nmatch stdout a\n-- a --\n",
      'v1\ntook [..]ms\n...\nbye\nid=[..]\n',
      'v2\ntook [..]ms\n...\nbye\nid: none\n',
      '',
    ],
    [
      'a changed line that has a wildcard',
      "exec echo 'built 3 files in 12ms'\nmatch stdout a\n-- a --\n",
      'built 2 files in [..]ms\n',
      'built 3 files in [..]ms\n',
      '',
    ],
    [
      'a changed line beside an ellipsis',
      "exec printf 'v2\\nx\\n'\nmatch stdout a\n-- a --\n",
      'v1\n...\n',
      'v2\n...\n',
      '',
    ],
  ])('%s', async ([, before, old, fresh, after]) => {
    expect(await update(before + old + after)).toMatchObject({
      verdict: 'pass',
      text: before + fresh + after,
      updated: [expect.stringMatching(/^section /)],
    })
  })

  test('even when a later line fails', async () => {
    expect(await update('exec echo new\ncmp stdout a\nexec false\n-- a --\n')).toMatchObject({
      verdict: 'fail',
      line: 3,
      text: expect.stringMatching(/new\n$/),
    })
  })

  test('through a link, keeping the mode', async () => {
    const root = temporaryDirectory()
    fs.writeFileSync(`${root}/real`, '')
    fs.chmodSync(`${root}/real`, 0o750)
    fs.symlinkSync('real', `${root}/case.txtar`)
    await update('exec echo new\ncmp stdout a\n-- a --\n', {}, { root })
    expect(fs.readFileSync(`${root}/real`, 'utf8')).toMatch(/new\n$/)
    expect([fs.statSync(`${root}/real`).mode & 0o777, fs.readdirSync(root)]).toEqual([0o750, ['case.txtar', 'real']])
  })

  test('in the rs dialect', async () => {
    expect((await update('exec printf new\ncmp stdout a\n-- a --\nold', { dialect: 'rs' })).text).toMatch(
      /-- a --\nnew\n$/,
    )
  })
})

describe.concurrent('leaves the file alone', () => {
  test.for([
    ["exec echo '-- x --'\ncmp stdout a", 'fail', 'looks like a section marker'],
    ['exec printf new\ncmp stdout a', 'fail', 'no final newline'],
    ["exec printf '\\377\\n'\ncmp stdout a", 'fail', 'binary data'],
    ['exec pwd\ncmp stdout a', 'fail', "work directory's path"],
    ["exec sh -c 'echo $$'\ncmp stdout a", 'fail', 'would still fail, at line 2'],
    ['exec echo 1\ncmp stdout a\nexec echo 2\ncmp stdout a', 'fail', 'different output'],
    ['exec echo old\ncmp stdout a\nexec echo new\ncmp stdout a', 'fail', 'would still fail, at line 2'],
    ["! exec sh -c 'echo x; kill -KILL $$'\ncmp stdout a", 'fail', 'killed by SIGKILL'],
    ["! exec sh -c 'echo x; exit 127'\ncmp stdout a", 'fail', 'status 127'],
    ["! exec sh -c 'echo x; exit 126'\ncmp stdout a", 'fail', 'status 126'],
    ['# TIMEOUT: 500ms\nexec echo new\ncmp stdout a\nsleep 20s', 'timeout', 'timed out'],
    ['# XFAIL: wrong\nexec echo new\ncmp stdout a', 'xfail', 'differ'],
    ['replace a old x\nexec echo new\ncmp stdout a\nexec false', 'fail', 'would still fail, at line 1'],
    ['exec echo old\ncmp stdout a\nexec echo new\ncmp stdout a\nskip', 'fail', 'would still fail, at line 2'],
    ['exec echo old\n! cmp stdout a', 'fail', 'the same'],
    ['cp a copy\nexec echo new\ncmp stdout copy', 'fail', 'differ'],
  ])('%j', async ([script, verdict, reason]) => {
    const text = `${script}\n-- a --\nold\n`
    expect(await update(text)).toMatchObject({ verdict, text, updated: [], message: expect.stringContaining(reason) })
  })

  test('if it changed since it was read', async () => {
    const text = "exec sh -c 'echo edit >>$0; echo new' $SCRIPT_DIR/case.txtar\ncmp stdout a\n-- a --\nold\n"
    expect(await update(text)).toMatchObject({
      verdict: 'fail',
      text: `${text}edit\n`,
      message: expect.stringContaining('changed since it was read'),
    })
  })
})

test('an update changes only its section, and a second changes nothing', async () => {
  const line = fc.constantFrom('a', 'b ', '', '-- x', '...', 'é[..]', '\r', '> q', '$V').map((text) => `${text}\n`)
  const body = fc.array(line, { maxLength: 5 }).map((lines) => lines.join(''))
  const property = fc.asyncProperty(
    fc.constantFrom('cmp', 'match'),
    body,
    body,
    body,
    async (command, got, want, other) => {
      const [before, after] = [`${command} got want\n-- got --\n${got}-- want --\n`, `--  other --\n${other}last`]
      const first = await update(before + want + after)
      expect(first.verdict).toBe('pass')
      expect([first.text.startsWith(before), first.text.endsWith(after)]).toEqual([true, true])
      if (command === 'cmp') expect(first.text).toBe(before + got + after)
      expect(await update(first.text)).toMatchObject({ verdict: 'pass', updated: [], text: first.text })
    },
  )
  await fc.assert(property, { ...FUZZ, numRuns: Math.min(FUZZ.numRuns / 3, 3000) })
})
