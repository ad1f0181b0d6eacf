import fs from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FUZZ, NO_EXTENSIONS, temporaryDirectory } from '../../../test/support/format.ts'
import { format, run } from './support.ts'

const update = (text, options, host) => run(text, options, { update: true, ...host })

describe.concurrent('-u writes, and a second run leaves alone', () => {
  test.for([
    ['a missing section', 'exec echo a\ncmp stdout want', '\n-- want --\na\n'],
    ['a missing section for no output', 'exec true\ncmp stdout want\n', '-- want --\n'],
    ['a listing that has the new section in it', 'tree\ncmp stdout want\n', '-- want --\nwant\n'],
    ['a section that is out of sight', 'mkdir d\ncd d\nexec ls ..\ncmp stdout $EXPECTED/a\n', '-- $EXPECTED/a --\nd\n'],
    [
      'placeholders',
      "exec printf '%s/a %s %s.\\n%s2' $WORK $HOME $PROJECT_ROOT x\nmatch stdout want\n",
      '-- want --\n[WORK]/a [HOME] [ROOT].\nx2[no-eol]\n',
    ],
    [
      'variables',
      "freeport PORT\nenv NAME=long\nexec echo $WORK/a :$PORT $NAME '$5'\ncmpenv stdout want\n",
      '-- want --\n$WORK/a :${PORT} long $$5\n',
    ],
    [
      'JSON with a path',
      'exec printf \'{"%s/k":["%s"]}\' $WORK $HOME\ncmpjson stdout want\n',
      '-- want --\n{\n  "[WORK]/k": [\n    "[HOME]"\n  ]\n}\n',
    ],
    ['lines in any order', "exec printf 'b\\na\\n'\nmatch -unordered stdout want\n", '-- want --\na\nb\n'],
    [
      'a folder',
      "exec sh -c 'mkdir -p o/d o/.git; echo a >o/d/a; printf b >o/\\$b; : >o/c; ln -s c o/l; : >o/.git/x'\ncmpdir -exclude=.git o want\n",
      '-- want/$$b --\nb[no-eol]\n-- want/c --\n-- want/d/a --\na\n-- want/l --\n[link to c]\n',
    ],
    ['a folder with paths', "exec sh -c 'mkdir o; pwd >o/a'\ncmpdir -match o want\n", '-- want/a --\n[WORK]\n'],
  ])('%s', async ([, script, added]) => {
    const first = await update(script)
    expect([first.message, first.text]).toEqual([undefined, script + added])
    expect(await update(first.text)).toMatchObject({ verdict: 'pass', updated: [] })
  })

  test('the sections of a folder, in place', async () => {
    const script = "exec sh -c 'mkdir o; echo 1 >o/kept; echo 2 >o/changed; echo 3 >o/new'\ncmpdir o want\n"
    const { text } = await update(`${script}-- want/gone --\n-- want/changed --\n-- want/kept --\n1\n-- z --\nend`)
    expect(text).toBe(`${script}-- want/changed --\n2\n-- want/kept --\n1\n-- want/new --\n3\n-- z --\nend`)
  })

  test('JSON, with the wildcards that still fit and no further keys of a subset', async () => {
    const script = 'exec echo \'{"id":7,"log":"b took 3ms","n":2,"more":1}\'\ncmpjson -subset stdout want\n-- want --\n'
    const { text } = await update(`${script}{"id":"[..]","log":"b took [..]ms","n":1}\n`)
    expect(JSON.parse(text.slice(script.length))).toEqual({ id: '[..]', log: 'b took [..]ms', n: 2 })
  })

  test('every kind of comparison in the rs dialect', async () => {
    const script = `exec sh -c 'mkdir o; echo {} | tee o/a'\nmatch stdout m\ncmpjson stdout j\ncmpenv stdout e\ncmpdir o d\ntree o\ncmp stdout t\n`
    const { text, message } = await update(script, { dialect: 'rs' })
    expect([message, text]).toEqual([
      undefined,
      `${script}-- m --\n{}\n-- j --\n{}\n-- e --\n{}\n-- d/a --\n{}\n-- t --\na\n`,
    ])
  })
})

describe.concurrent('-u refuses, with advice that works', () => {
  const varying = "exec sh -c 'echo a; echo pid $$ here'"
  const listing = "exec sh -c 'cat * | cksum'"
  test.for([
    ['exec pwd\ncmp stdout want', 'use match', 'exec pwd\nmatch stdout want'],
    ['exec printf a\ncmp stdout want', 'use match', 'exec printf a\nmatch stdout want'],
    [
      `${varying}\nmatch stdout want`,
      /run, write \[\.\.\].*\n {2}pid \[\.\.\] here/,
      `${varying}\nmatch stdout want\n-- want --\npid [..] here`,
    ],
    [
      `${listing}\ncmp stdout want\n-- want --`,
      'write $EXPECTED/want for want',
      `${listing}\ncmp stdout $EXPECTED/want`,
    ],
    [
      "exec sh -c 'mkdir o; : >o/a; printf \\\\0 >o/b'\ncmpdir o want",
      '-exclude=b',
      "exec sh -c 'mkdir o; : >o/a; printf \\\\0 >o/b'\ncmpdir -exclude=b o want",
    ],
    ['cmp want made\n-- want --\na', 'add an empty section "made"', 'cmp want made\n-- want --\na\n-- made --'],
  ])('%j', async ([script, advice, followed]) => {
    const refused = await update(script)
    expect([refused.verdict, refused.text]).toEqual(['fail', script])
    expect(refused.message).toMatch(advice)
    expect((await update(followed)).message).toBe(undefined)
  })

  test('and shows the diff', async () => {
    const [{ actual, expected }] = (await update(`${varying}\nmatch stdout want`)).errors
    expect([String(actual), String(expected)]).toEqual(Array(2).fill(expect.stringMatching(/^a\npid \d+ here\n$/)))
  })

  test('to make sections of a folder that the script made', async () => {
    const script = 'cp -r a before\nrm a/x\ncmpdir a before\n-- a/x --\n'
    expect(await update(script)).toMatchObject({ text: script, message: expect.stringContaining('missing: x') })
  })
})

describe.concurrent('passes', () => {
  test.for([
    "exec printf 'ab\\na\\nc\\n'\nmatch -unordered stdout w\n-- w --\nc\na[..]\n[..]b",
    "exec printf 'b\\nc\\na\\n'\nmatch -unordered stdout w\n-- w --\na\n...",
    "exec printf 'a\\na\\n'\n! match -unordered stdout w\n-- w --\na",
    'exec echo ${WORK}x\n! match stdout w\n-- w --\n[WORK]x',
    'exec echo a\n! match stdout w\n-- w --\na[no-eol]',
    'exec echo \'{"a":{"b":1,"c":2},"d":[1]}\'\ncmpjson -subset stdout w\n! cmpjson stdout w\n-- w --\n{"a":{"b":1},"d":"[..]"}',
    'exec echo {}\n! cmpjson -subset stdout w\n-- w --\n{"a":"[..]"}',
    'exec echo \'["abc",[1,2]]\'\n! cmpjson stdout w\n! cmpjson -subset stdout v\n-- w --\n["...",[1,2]]\n-- v --\n["abc",[1]]',
    "exec sh -c 'echo a; echo b >&2; echo c; echo d >&2'\ncmp output w\n-- w --\na\nb\nc\nd",
    "exec sh -c 'echo a >&2; sleep 2; echo b'\nstdout b\ncmp output w\n-- w --\na\nb",
    'exec echo stream\ngrep file output\n-- output --\nfile',
    "exec sh -c 'cat $HOME/.config/a'\nstdout yes\n-- $HOME/.config/a --\nyes",
    'cp a/x $TMPDIR\ntree -exclude=w\ncmp stdout w\n! cmpdir a b\n-- a/x --\n-- b/y --\n-- w --\na/x\nb/y',
  ])('%j', async (script) => {
    const { message, transcript } = await run(script)
    expect(message, transcript).toBe(undefined)
  })
})

describe.concurrent('explains', () => {
  test.for([
    ['exec true\ncmp want stdout\n-- want --', 'write "cmp stdout want"'],
    ['env P=a+b(\nexec echo $P\nstdout ^$P', '${P@R}'],
    ['env P=a+b\nexec echo $P\nstdout ^$P', '${P@R}'],
    ["exec printf '\\033[31merror\\033[0m: x'\n! stdout 'error: x'", 'only colour codes keep stdout from matching'],
    ["exec printf '\\033[31merror\\033[0m: x'\nstdout 'error: x'", 'only colour codes are in the way'],
    ['match -sorted stdout want', 'unknown flag -sorted'],
    ['! cmpdir gone want\n-- want/a --', 'gone does not exist'],
    ['cmpdir a b\n-- a/x --\n-- a/y --\n1\n-- b/y --\n-- b/z --', 'missing: z\n  extra: x\n  different: y'],
    ['tred', /unknown command "tred"; did you mean "tree"/],
    ['grow', /unknown command "grow"$/],
  ])('%j', async ([script, message]) => expect((await run(script)).message).toMatch(message))
})

test('lines fit in any order exactly if some order of them fits', async () => {
  const { fitsTemplate, refitUnordered } = await import('../../checks/src/index.ts')
  const lines = (...choices) => fc.array(fc.constantFrom(...choices), { minLength: 3, maxLength: 4 })
  const orders = (list) =>
    list.length < 2 ? [list] : list.flatMap((x, i) => orders(list.toSpliced(i, 1)).map((o) => [x, ...o]))
  const same = (text) => text
  const property = fc.property(
    lines('a\n', 'ab\n', 'b\n'),
    lines('a\n', 'a[..]\n', '[..]b\n', '[..]\n'),
    (text, template) => {
      const refit = refitUnordered(text.join(''), template.join(''), same)
      expect(!refit).toBe(orders(text).some((order) => fitsTemplate(order.join(''), template.join(''), same)))
      if (refit) expect(refitUnordered(text.join(''), refit.updated, same)).toBe(undefined)
    },
  )
  fc.assert(property, FUZZ)
})

describe.concurrent('include', () => {
  function project(files) {
    const root = temporaryDirectory()
    fs.mkdirSync(`${root}/lib`)
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${root}/${name}`, text)
    return root
  }

  test("runs the lines here, and the script's own sections win", async () => {
    const root = project({
      'lib/a.txtar': 'include b.txtar\nenv A=1\n-- shared --\n-- own --\ntheirs\n',
      'lib/b.txtar': '-- deep --\n',
    })
    const script =
      'include $PROJECT_ROOT/lib/a.txtar\nexists shared deep\ngrep mine own\nexec test $A = 1\n-- own --\nmine'
    expect((await run(script, {}, { root })).message).toBe(undefined)
  })

  test('places a failure in both files', async () => {
    const root = project({ 'lib/a.txtar': '\n\nexec false\n' })
    const [{ frames }] = (await run('\ninclude lib/a.txtar', {}, { root })).errors
    expect(frames.map(({ file, line }) => [file, line])).toEqual([
      [`${root}/lib/a.txtar`, 3],
      [`${root}/case.txtar`, 2],
    ])
  })

  test.for([
    ['include lib/loop.txtar', 'includes itself'],
    ['include gone.txtar', 'there is no such file'],
    ['include $WORK/a.txtar', 'no other variable'],
  ])('refuses %s', async ([script, message]) => {
    const root = project({ 'lib/loop.txtar': 'include ../case.txtar\n' })
    expect((await run(script, {}, { root })).message).toContain(message)
  })

  test('counts for the tier, for reruns and for check', async () => {
    const root = project({ 'lib/a.txtar': 'include b.txtar\n', 'lib/b.txtar': 'judge polite\n' })
    const source = { path: `${root}/a.txtar`, bytes: Buffer.from('include lib/a.txtar\ninclude gone\n') }
    expect(format().parse(source, root)[0].tier).toBe('semantic')
    expect(format().inputs(source, root).files).toEqual(
      ['lib/a.txtar', 'gone', 'lib/b.txtar'].map((name) => `${root}/${name}`),
    )
    const problems = await format().check(source, { root, programs: new Set(), extensions: NO_EXTENSIONS })
    expect(problems).toEqual([{ line: 2, message: expect.stringContaining('no such file') }])
  })
})

test('-u makes a folder under $EXPECTED, even for one that the program left as it was', async () => {
  const lines = 'cmpdir app $EXPECTED/after\n-- app/a --\nA\n'
  expect((await run(lines, {}, { update: true })).text).toBe(`${lines}-- $EXPECTED/after/a --\nA\n`)
})
