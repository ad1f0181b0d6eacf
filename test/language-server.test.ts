import fs from 'node:fs'
import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { DIALECTS } from '../packages/txtar/src/index.ts'
import { LanguageClient } from './support/language-client.ts'
import { processesWith } from './support/processes.ts'
import { configFor, Project } from './support/project.ts'

const SOON = { timeout: 80_000, interval: 50 }

async function start(project, folder) {
  const client = await LanguageClient.start(project, folder)
  onTestFinished(async () => expect(await client.stop()).toBe(0))
  return client
}

describe('in a project', () => {
  const MISTAKES =
    "greet Ada\nstdot hi\n[linx] exec true\nstdout '('\npress entr\nshout\n[slow] exec touch $PROJECT_ROOT/ran\n"
  const project = Project.with(
    { bin: { greet: 'src/cli.ts' }, setup: 'setup.js', conditions: { staging: true } },
    {
      'src/cli.ts': 'console.log("hi")\n',
      'setup.js': `import fs from 'node:fs'
        const run = () => fs.writeFileSync(import.meta.dirname + '/ran', '')
        export default { setup: run, commands: { shout: run }, conditions: { slow: run } }`,
      'a.txtar': MISTAKES,
      'b.txtar': 'include part.txtar\n',
      'part.txtar': '-- shared.json --\n{}\n',
      'c.sh': '# EXPECT_EXIT: 0\ntrue\n',
    },
  )
  let client
  beforeAll(async () => void (client = await LanguageClient.start(project)))
  afterAll(() => client.stop())
  const hover = async (marked) => (await client.ask('hover', marked))?.contents.value
  const targets = async (marked) =>
    (await client.ask('definition', marked)).map(({ uri, range }) => `${uri.split('/').at(-1)}:${range.start.line + 1}`)

  test('it reports what check reports, as one types, and runs nothing', async () => {
    const [found, { stdout }] = await Promise.all([client.problems('a.txtar', MISTAKES), project.cli(['check'])])
    expect(found).toHaveLength(4)
    expect(found.map((each) => `a.txtar:${each}`)).toEqual(stdout.split('\n'))
    expect(await client.problems('a.txtar', 'greet\nshout\n[staging] stdout hi\n')).toEqual([])
    expect(await client.problems('part.txtar', project.read('part.txtar'))).toEqual([])
    expect(project.exists('ran')).toBe(false)
  })

  test('it checks a .sh test, and leaves a plain shell file alone', async () => {
    expect(await client.problems('c.sh', '# EXPECT_EXIT: many\ntrue\n')).toEqual([expect.stringMatching(/^1: .*many/)])
    expect(await client.problems('c.sh', 'stdot\n')).toEqual([])
    expect(await client.ask('completion', 'ex‸', 'c.sh')).toBeNull()
  })

  test('it completes every command of the table, programs and custom commands', async () => {
    expect((await client.labels('‸')).sort()).toEqual([...DIALECTS.go.commands.keys(), 'greet', 'shout'].sort())
    const negated = await client.labels('[unix] ! ‸')
    expect(negated).toContain('stdout')
    expect(negated).not.toContain('mkdir')
  })

  test('it completes every flag that a usage line shows', async () => {
    for (const [name, { usage }] of DIALECTS.go.commands) {
      const flags = usage.match(/(?<![\w-])-[a-z][a-z-]*=?/g) ?? []
      expect(await client.labels(`${name} -‸`), name).toEqual(expect.arrayContaining(flags))
    }
  })

  test.each([
    ['cmpdir -match -exclude=a -‸', ['-exclude=']],
    ['format json -c‸', ['-schema=', '-columns=']],
    ['format ‸', ['json', 'jsonl', 'tsv', 'csv', 'boolean', 'count']],
    ['waitfor ‸', ['output', 'file', 'port', 'url']],
    ['exec ‸', ['greet']],
    ['term -size=80x24 ‸', ['greet']],
    ['[exec:‸', ['greet']],
    ['cmp stdout ‸\n-- want --\n-- d/e --\n', ['want', 'd/e']],
    ['term greet\ncmp ‸', ['stdout', 'stderr', 'output', 'screen']],
    ['cd ‸\n-- d/e/f --\n', ['d/e', 'd']],
    ['cd d\ncmp stdout ‸\n-- want --\n-- d/e --\n', ['$WORK/want', 'e']],
    ['include part.txtar\nstub -stdout=‸', ['shared.json']],
    ['stdout ‸\n-- want --\n', []],
    ['exec true # ‸', []],
    ['exec true\n-- a --\n‸', []],
  ])('it completes %j', async (marked, labels) => expect(await client.labels(marked)).toEqual(labels))

  test.each([
    ['[!sl‸] greet', 'slow', '[!slow] greet'],
    ['[sta‸', 'staging', '[staging'],
    ['press down pag‸', 'pageup', 'press down pageup'],
    ['format json -schema=s‸\n-- s.json --\n', 's.json', 'format json -schema=s.json'],
    ["cmp stdout it‸\n-- it's $x --\n", "it's $x", "cmp stdout 'it''s $x'"],
    ["cmp stdout 'my ‸'\n-- my file --\n", 'my file', "cmp stdout 'my file'"],
    ["cmp stdout 'my ‸\n-- my file --\n", 'my file', "cmp stdout 'my file'"],
    ['# 日本\r\ngreet 😀 日本 w‸ x\r\n-- want --\r\n', 'want', 'greet 😀 日本 want x'],
  ])('accepting in %j', async (marked, label, line) => expect(await client.accept(marked, label)).toBe(line))

  test.each([
    ['! c‸mp a b', DIALECTS.go.commands.get('cmp').example],
    ['cmpdir -ex‸clude=a b c', '`-exclude` leaves out'],
    ['press ctrl-‸a', '\\u0001'],
    ['[!stag‸ing] stop', 'makes it true'],
    ['[env:C‸I] stop', 'has that variable'],
    ['exec gr‸eet', 'src/cli.ts'],
    ['sho‸ut', 'setup module'],
    ['cmp stdout $WORK/wa‸nt\n-- want --\n```\nhi\n', '````text\n```\nhi\n````'],
  ])('hovering in %j', async (marked, text) => expect(await hover(marked)).toContain(text))

  test('a hover covers its word, and neither a comment nor a pattern has one', async () => {
    const { range } = await client.ask('hover', "greet 😀 'a ''‸b' # c\n-- a 'b --\n")
    expect([range.start.character, range.end.character]).toEqual([9, 16])
    expect(await hover('stop # ex‸ec')).toBeUndefined()
    expect(await hover('stdout ex‸ec')).toBeUndefined()
  })

  test.each([
    ['cmp stdout wa‸nt\n-- other --\n-- want --\n', ['a.txtar:3']],
    ['\uFEFFcmp stdout ./wa‸nt\r\n-- 日本 --\r\n😀\r\n-- want --\r\n', ['a.txtar:4']],
    ['cd d\ngreet --in=‸x\n-- x --\n-- d/x --\n', ['a.txtar:4']],
    ['cmpdir out wa‸nt\n-- want/a --\n-- wanted --\n-- want/b --\n', ['a.txtar:2', 'a.txtar:4']],
    ['exec ./to‸ol\n-- tool --\n', ['a.txtar:2']],
    ['exists $HOME/.r‸c\n-- .rc --\n-- ${HOME}/.rc --\n', ['a.txtar:3']],
    ['include part.txtar\nexists shared‸.json', ['part.txtar:1']],
    ['include pa‸rt.txtar', ['part.txtar:1']],
    ['gre‸et', ['cli.ts:1']],
    ['cmp std‸out want\n-- stdout --\n', []],
  ])('jumping from %j', async (marked, places) => expect(await targets(marked)).toEqual(places))

  test('the outline has the phases and the sections', async () => {
    const text = '‸# TIMEOUT: 5s\n# Greets.\n# More.\ngreet\n# Fails.\n! greet\n-- a --\n# no\n1\n-- b --\n'
    const symbols = await client.ask('documentSymbol', text)
    expect(symbols.map(({ name, range }) => [name, range.start.line, range.end.line])).toEqual([
      ['Greets.', 1, 3],
      ['Fails.', 4, 5],
      ['a', 6, 8],
      ['b', 9, 9],
    ])
  })

  test('no half-typed text makes a request fail', async () => {
    const pieces = [
      'cmp ',
      'include ',
      'press ',
      'cd ',
      '[',
      ']',
      '!',
      ' ',
      "'",
      '"',
      '#',
      '$',
      '${',
      '-',
      '=',
      '😀',
      '\\',
    ]
    const text = fc.string({
      unit: fc.constantFrom(...pieces, '\n', '\r\n', '\r', '\n-- a --\n', '../', '\0'),
      maxLength: 8,
    })
    for (const [before, after] of fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 100 })) {
      for (const method of ['completion', 'definition', 'documentSymbol'])
        expect(await client.ask(method, `${before}‸${after}`)).toBeInstanceOf(Array)
    }
  })

  test('a large file is served', async () => {
    const text = `${'greet a\n'.repeat(10_000)}stdot\ncmp stdout la‸st\n-- big --\n${'0123456789\n'.repeat(300_000)}-- last --\n`
    expect(await targets(text)).toEqual(['a.txtar:310004'])
    expect(await client.problems('a.txtar')).toEqual([expect.stringMatching(/^10001: unknown command/)])
  })
})

test('with no config it serves the built-ins, and it loads no config outside the open folders', async () => {
  const project = new Project({
    'open/a.txtar': '',
    'other/vitest.config.js': "import fs from 'node:fs'\nfs.writeFileSync(import.meta.dirname + '/loaded', '')",
  })
  const client = await start(project, 'open')
  for (const file of ['open/a.txtar', 'other/a.txtar', 'untitled:1']) {
    expect(await client.problems(file, 'exec true\r\n  stdot 日本\r\n')).toEqual([
      expect.stringMatching(/^2: .*"stdout"/),
    ])
    expect((await client.diagnostics(file))[0].range).toMatchObject({ start: { character: 2 }, end: { character: 10 } })
    expect(await client.labels('‸', file)).toEqual([...DIALECTS.go.commands.keys()])
  }
  expect(project.exists('other/loaded')).toBe(false)
})

test('it follows a config through breakage, and writes nothing but the protocol', async () => {
  const noise = "import fs from 'node:fs'\nconsole.log('noise')\nfs.writeSync(1, 'noise')\n"
  const project = new Project({ 'vitest.config.js': `${noise}process.exit(3)`, 'one.js': '' })
  const client = await start(project)
  expect(await client.problems('a.txtar', 'one\n')).toEqual([
    expect.stringMatching(/^1: warning: vitest.config.js could not be loaded: .*status 3/),
    expect.stringContaining('unknown command "one"'),
  ])
  project.write({ 'vitest.config.js': noise + configFor({ bin: { one: 'one.js' } }) })
  await expect.poll(() => client.problems('a.txtar'), SOON).toEqual([])
  // The programs of the last config that loaded stay known.
  project.write({ 'vitest.config.js': 'export default {' })
  await expect.poll(() => client.problems('a.txtar'), SOON).toEqual([expect.stringContaining('could not be loaded')])

  const messages = client.written.toString('latin1').split(/Content-Length: \d+\r\n\r\n/)
  expect(messages.shift()).toBe('')
  for (const message of messages) expect(JSON.parse(message).jsonrpc).toBe('2.0')
})

test('a project that is opened through a link has its config', async () => {
  const project = new Project({ 'real/vitest.config.js': configFor({ bin: { one: 'one.js' } }) })
  fs.symlinkSync('real', project.path('link'))
  const client = await start(project, 'link')
  expect(await client.labels('exec ‸', 'link/a.txtar')).toEqual(['one'])
})

test('a config that never ends does not outlive the server', async () => {
  const project = new Project({
    'vitest.config.js': "import fs from 'node:fs'\nfs.writeFileSync('started', '')\nfor (;;);",
  })
  const client = await LanguageClient.start(project)
  await client.type('a.txtar', 'stop\n')
  await expect.poll(() => project.exists('started'), SOON).toBe(true)
  expect(processesWith(project.root)).toHaveLength(1)
  await client.stop()
  await expect.poll(() => processesWith(project.root), SOON).toEqual([])
})

test('in a monorepo, each script has the programs and the dialect of its own package', async () => {
  const inline = "{ plugins: [testscript({ bin: { three: 'x.js' } })], test: { name: 'c', root: 'c' } }"
  const project = new Project({
    'vitest.config.js': `import testscript from 'vitest-testscript'\nexport default { test: { projects: ['a', 'b', ${inline}] } }`,
    'a/vitest.config.js': configFor({ bin: { one: 'x.js' } }),
    'b/vitest.config.js': configFor({ bin: { two: 'x.js' }, txtar: { dialect: 'rs' } }),
    'c/x.js': '',
  })
  const client = await start(project)
  const programs = ['a', 'b', 'c', '.'].map((folder) => client.labels('exec ‸', `${folder}/test/s.txtar`))
  expect(await Promise.all(programs)).toEqual([['one'], ['two'], ['three'], []])
  expect(await client.problems('a/s.txtar', 'exec echo "it\'s"\n')).toContainEqual(
    expect.stringContaining('never closed'),
  )
  expect(await client.problems('b/s.txtar', 'exec echo "it\'s"\n')).toEqual([])
})
