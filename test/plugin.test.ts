import fs from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { execa } from 'execa'
import { glob } from 'tinyglobby'
import { beforeAll, describe, expect, test } from 'vitest'
import { emulator, testFile } from '../packages/craftos/test/support.ts'
import { vitestMajor } from './support/install.ts'
import { configFor, Project } from './support/project.ts'

const UNIT = `import { expect, test } from 'vitest'
test('is isolated', () => { expect(globalThis.seen).toBeUndefined(); globalThis.seen = true })`
const config = (body) => `import testscript from 'vitest-testscript'\nexport default ${body}\n`
const CRAFTOS = { executable: emulator, timeout: 0, watchdog: 60_000 }
/** A script that leaves a mark in the project when it runs. */
const marking = (name, headers = '') => `${headers}\nexec sh -c 'echo ran >>$0' $PROJECT_ROOT/${name}.ran\n`

describe('verdicts', () => {
  let run
  beforeAll(async () => {
    run = await Project.with(
      {
        bin: {
          js: 'tool.js',
          flagged: { entry: 'tool.js', nodeArgs: ['--no-warnings'] },
          shell: 'bin/tool',
          gone: 'absent',
          lost: 'absent',
        },
        env: { CACHE: '$WORK/cache', PATH: '/extra:$PATH' },
        conditions: { feature: true, linux: false },
      },
      {
        'package.json': '{ "type": "module", "bin": { "declared": "dist/cli.js" } }',
        'tool.js': 'console.log(process.execArgv.join(), process.argv.slice(2).join("|"))',
        'bin/tool': '#!/bin/sh\ncat "$(dirname "$0")/beside"\n',
        'bin/beside': 'found\n',
        'bin.txtar': `js a 'b c'\nstdout '^ a\\|b c$'\nexec sh -c 'flagged "x y"; shell'\nstdout '^--no-warnings x y\\nfound$'\n`,
        'env.txtar': `exec env\nstdout ^CACHE=$WORK/cache$\nstdout '^PATH=/extra:'\n! stdout PROJECT_ROOT\nexists $SCRIPT_DIR/env.txtar\nexec ls -A $HOME\n! stdout .\n`,
        'conditions.txtar': '[!feature] exec false\n[linux] exec false\n',
        'xfail.txtar': '# XFAIL: not built yet\nexec false\n',
        'xpass.txtar': '# DESCRIPTION: fixed by now\n# XFAIL: not built yet\nexec true\n',
        'xfail-unknown.txtar': '# XFAIL: x\nexce true\n',
        'xfail-unstarted.txtar': '# XFAIL: x\nexec no-such-program\n',
        'xfail-job.txtar': '# XFAIL: x\nexec no-such-program &\nwait\n',
        'xfail-mode.txtar': '# XFAIL: x\nexec ./tool\n-- tool --\n#!/bin/sh\n',
        'xfail-interpreter.txtar': '# XFAIL: x\nchmod 755 tool\nexec ./tool\n-- tool --\n#!/no/such/shell\n',
        'xfail-shell.sh': '#!/no/such/shell\n# XFAIL: x\nfalse\n',
        'xfail-lost.sh': '# XFAIL: x\nlost\n',
        'xfail-gone.txtar': '# XFAIL: x\ngone\n',
        'gone.sh': '# EXPECT_EXIT: 0\ngone || true\n',
        'gone-negated.txtar': '! gone\n',
        'gone-hidden.txtar': "exec sh -c 'gone || true'\n",
        'empty.txtar': '# only a comment\n-- f --\n',
        'misspelled.txtar': '[linxu] exec false\n',
        'bad-timeout.txtar': '# TIMEOUT: 5\nexec true\n',
        'declared.txtar': 'exec declared\n',
        'not-found.txtar': '! exec no-such-program\n',
        'skip.txtar': "skip 'not today'\n",
        'map.txtar': 'exists a.js\n-- a.js --\n//# sourceMappingURL=absent.map\n',
      },
    ).run()
  })

  test.for(['bin', 'env', 'conditions', 'map'])('%s.txtar passes', (name) => {
    expect(run.case(`${name}.txtar`)).toMatchObject({ name, status: 'passed', message: '', tags: ['basic'] })
  })

  test('XFAIL passes with its reason, and XPASS fails at the header', () => {
    expect(run.case('xfail.txtar')).toMatchObject({ status: 'passed', verdict: 'xfail', reason: 'not built yet' })
    expect(run.case('xpass.txtar')).toMatchObject({
      name: 'fixed by now',
      status: 'failed',
      line: 2,
      message: expect.stringContaining('XPASS'),
    })
  })

  test.for([
    ['xfail-unknown', 2, 'unknown command "exce"; did you mean "exec"?'],
    ['xfail-unstarted', 2, 'no-such-program was not found on PATH'],
    ['xfail-job', 2, 'no-such-program was not found on PATH'],
    ['xfail-mode', 2, 'could not start: it has no execute permission'],
    ['xfail-interpreter', 3, 'could not start: its interpreter /no/such/shell does not exist'],
    ['empty', 0, 'the script has no command'],
    ['misspelled', 1, 'unknown condition [linxu]; did you mean "linux"?'],
    ['bad-timeout', 1, 'TIMEOUT needs a number with a unit'],
    ['declared', 1, "bin: { declared: 'dist/cli.js' }"],
  ])('%s.txtar fails at line %i', ([name, line, reason]) => {
    expect(run.case(`${name}.txtar`)).toMatchObject({
      status: 'failed',
      line,
      message: expect.stringContaining(reason),
    })
  })

  test.for([
    ['xfail-shell.sh', '/no/such/shell'],
    ['xfail-lost.sh', 'bin.lost cannot start'],
  ])('XFAIL does not cover %s, which could not start', ([file, reason]) => {
    expect(run.case(file)).toMatchObject({ status: 'failed', message: expect.stringContaining(reason) })
  })

  test('a missing registered program fails whatever runs it, and is reported once', () => {
    for (const name of ['xfail-gone.txtar', 'gone-negated.txtar', 'gone-hidden.txtar', 'gone.sh']) {
      expect(run.case(name)).toMatchObject({
        status: 'failed',
        message: expect.stringContaining('bin.gone'),
      })
    }
    expect(run.output.match(/bin\.gone/g)).toHaveLength(1)
  })

  test('a "!" that passes for want of the program leaves a warning', () => {
    expect(run.case('not-found.txtar').status).toBe('passed')
    expect(run.output).toContain(
      'Warning: not-found.txtar: line 1: "!" passed only because no-such-program was not found',
    )
  })

  test('skip is its own verdict', () => {
    expect(run.case('skip.txtar')).toMatchObject({ status: 'skipped', reason: 'not today' })
  })
})

describe('wiring', () => {
  const files = { 'a.test.js': UNIT, 'b.test.js': UNIT, 'one.txtar': 'exec true' }
  const all = { 'a.test.js': 'passed', 'b.test.js': 'passed', 'one.txtar': 'passed' }

  test("at the root, beside the project's own tests, which stay isolated", async () => {
    const project = Project.with({}, files, { maxWorkers: 1 })
    expect((await project.run()).statuses).toEqual(all)
    expect((await project.run(['--project', 'scripts'])).statuses).toEqual({ 'one.txtar': 'passed' })
  })

  test('beside test.projects, one of which extends the root', async () => {
    const projects = [
      { extends: true, test: { name: 'a', include: ['a.test.js'] } },
      { test: { name: 'b', include: ['b.test.js'] } },
    ]
    const run = await Project.with({}, files, { projects }).run()
    expect(run.statuses).toEqual(all)
    expect(run.output).toMatch(/Tests +3 passed/)
  })

  test('inside projects, each with its own options', async () => {
    const project = new Project({
      'vitest.config.js': config(
        `{ test: { projects: ['packages/*', { plugins: [testscript({ env: { WHO: 'inline' } })], test: { name: 'inline', root: 'inline' } }] } }`,
      ),
      'packages/p/vitest.config.js': configFor({ env: { WHO: 'file' } }, { name: 'p' }),
      'packages/p/a.test.js': UNIT,
      'packages/p/who.txtar': 'exec echo $WHO\nstdout ^file$\n',
      'inline/who.txtar': 'exec echo $WHO\nstdout ^inline$\n',
    })
    const run = await project.run()
    expect(run.statuses, run.output).toEqual({
      'packages/p/a.test.js': 'passed',
      'packages/p/who.txtar': 'passed',
      'inline/who.txtar': 'passed',
    })
    const { stdout, exitCode } = await project.cli()
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/Tests +2 passed/)])
  })

  test('at the root and in packages of both module kinds, where each script runs once', async () => {
    const who = (name) => `exec echo $WHO\nstdout ^${name}$\n`
    const project = new Project({
      'vitest.config.js': configFor({ env: { WHO: 'root' } }, { projects: ['packages/*'] }),
      'who.txtar': who('root'),
      ...Object.fromEntries(
        ['module', 'commonjs'].flatMap((type) => [
          [`packages/${type}/package.json`, JSON.stringify({ name: type, type })],
          [`packages/${type}/vitest.config.ts`, configFor({ env: { WHO: type } })],
          [`packages/${type}/who.txtar`, who(type)],
        ]),
      ),
    })
    const { exitCode, output } = await project.run()
    expect([exitCode, output]).toEqual([0, expect.stringMatching(/Tests +3 passed \(3\)/)])
  })

  // Vitest 5 does not look above the current folder for a config.
  test.runIf(vitestMajor === 4)("from a subfolder, whose scripts run with the config's paths", async () => {
    const project = Project.with(
      { bin: { tool: 'tool' } },
      { tool: '#!/bin/sh', 'sub/a.txtar': 'tool', 'b.txtar': 'exec false' },
    )
    expect((await project.run([], { cwd: project.path('sub') })).statuses).toEqual({ 'sub/a.txtar': 'passed' })
  })

  test('in a config file with an unusual name', async () => {
    const run = await new Project({ ...files, 'ci.config.js': configFor() }).run(['--config', 'ci.config.js'])
    expect(run.statuses).toEqual(all)
  })

  test('programs and shells are looked for after globalSetup', async () => {
    const build = `import fs from 'node:fs'
export default () => fs.writeFileSync('built', '#!/bin/sh\\nexec sh "$@"\\n', { mode: 0o755 })`
    const scripts = { 'a.txtar': 'tool -c true\n', 'b.sh': '# EXPECT_OUTPUT: hi\necho hi\n', 'build.js': build }
    const run = await Project.with({ bin: { tool: 'built' }, sh: { shell: './built' } }, scripts, {
      globalSetup: 'build.js',
    }).run(['--project=scripts'])
    expect(run.statuses).toEqual({ 'a.txtar': 'passed', 'b.sh': 'passed' })
  })
})

describe('discovery', () => {
  test('the default globs pass over node_modules, what Git ignores, and .sh files with no test header', async () => {
    const project = Project.with(
      { txtar: { exclude: ['drafts'] } },
      {
        '.gitignore': 'build/\nscratch.txtar\nnode_modules\n',
        'kept.txtar': 'exec true',
        '.hidden/kept (é).txtar': 'exec true',
        'scratch.txtar': 'exec false',
        'drafts/a.txtar': 'exec false',
        'build/copy.txtar': 'exec false',
        'node_modules/dep/a.txtar': 'exec false',
        'deploy.sh': '#!/bin/sh\n# DESCRIPTION: ships it\n: >deployed\n# EXPECT_EXIT: 0\n',
      },
    )
    await execa('git', ['init', '-q'], { cwd: project.root })
    expect((await project.run()).statuses).toEqual({ 'kept.txtar': 'passed', '.hidden/kept (é).txtar': 'passed' })
    project.write({
      'vitest.config.js': configFor({ txtar: { include: ['**/*.sh', 'build/*'] }, sh: { include: '**/*.sh' } }),
      'real.sh': '# EXPECT_EXIT: 0',
    })
    expect((await project.run()).statuses).toEqual({ 'build/copy.txtar': 'failed', 'real.sh': 'passed' })
    expect((await project.cli(['deploy.sh'])).stderr).toContain('deploy.sh: not a test')
    expect(project.exists('deployed')).toBe(false)
  })

  test('an include that matches nothing is an error, even beside passing tests', async () => {
    const run = await Project.with({ txtar: { include: ['tset/*.txtar'] } }, { 'a.test.js': UNIT }).run()
    expect(run.exitCode).toBe(1)
    expect(run.output).toContain('txtar.include matches no file')
  })
})

describe('filters', () => {
  const project = Project.with(
    {},
    {
      'a.txtar': marking('a', '# DESCRIPTION: apple'),
      'b.txtar': marking('b', '# DESCRIPTION: banana'),
      'c.txtar': marking('c', '# DESCRIPTION: cherry\n# TIER: format'),
    },
  )

  // Scripts are started ahead of Vitest, so these also pin our copy of its rules.
  test.for([
    [['run', '-t', '^(apple|cherry)$'], 'ac'],
    [['run', '--tags-filter', '!format'], 'ab'],
    [['run', 'b.txt', 'c.txt'], 'bc'],
    [['run', '--includeTaskLocation', 'b.txtar:1'], 'b'],
    [['list', '--no-static-parse'], ''],
  ])('%j runs only what it chooses', async ([args, chosen]) => {
    project.write({ 'a.ran': '', 'b.ran': '', 'c.ran': '' })
    const { exitCode, all } = await project.vitest(args)
    expect(exitCode, all).toBe(0)
    expect(['a', 'b', 'c'].map((name) => project.read(`${name}.ran`).replaceAll('ran\n', name)).join('')).toBe(chosen)
  })

  test('--retry runs a script afresh', async () => {
    const flaky = `! exists note\nmkdir note\n${marking('flaky')}grep -count=3 ran $PROJECT_ROOT/flaky.ran\n`
    expect((await Project.with({}, { 'flaky.txtar': flaky }).run(['--retry=2'])).statuses).toEqual({
      'flaky.txtar': 'passed',
    })
  })
})

describe('running at once', () => {
  test('scripts that wait overlap, and share nothing', async () => {
    // Each ends only when all have started.
    const script = (index) => `env ME=${index}\nmkdir $HOME/${index} $TMPDIR/${index} $PROJECT_ROOT/up/${index}
${[0, 1, 2, 3].map((other) => `waitfor file $PROJECT_ROOT/up/${other}`).join('\n')}
exec sh -c 'echo $ME $(ls $HOME) $(ls $TMPDIR)'\nstdout '^${index} ${index} ${index}$'\n`
    const shell = (index) => `# EXPECT_OUTPUT: unset ${index} ${index}
was=\${ME-unset}; export ME=${index}; mkdir "$HOME/$ME" "$TEST_TMPDIR/$ME"; mkdir -p up/$ME
until [ "$(echo up/*)" = 'up/0 up/1 up/2 up/3' ]; do sleep 0.05; done
echo $was $(ls "$HOME") $(ls "$TEST_TMPDIR")\n`
    const lua = testFile(`t.test('a', function()
  assert(not _G.me and not fs.exists('/me'))
  _G.me = fs.open('/me', 'w')
end)`)
    const run = await Project.with(
      { sh: { timeout: 60_000 }, craftos: CRAFTOS },
      {
        '0.txtar': script(0),
        '1.txtar': script(1),
        '2.sh': shell(2),
        '3.sh': shell(3),
        'tests/a.lua': lua,
        'tests/b.lua': lua,
      },
    ).run()
    expect(Object.values(run.statuses), run.output).toEqual(Array(6).fill('passed'))
  })

  test.for(['--no-file-parallelism', '--maxWorkers=1'])('%s runs one at a time', async (flag) => {
    const script = 'exec mkdir $PROJECT_ROOT/lock\nsleep 100ms\nrm $PROJECT_ROOT/lock\n'
    const run = await Project.with({}, { 'a.txtar': script, 'b.txtar': script, 'c.txtar': script }).run([flag])
    expect(Object.values(run.statuses)).toEqual(Array(3).fill('passed'))
  })

  test('a program that is written and run at once is never busy', async () => {
    const script = `${'cp /bin/echo echo\nexec ./echo\nrm echo\n'.repeat(15)}chmod 755 own\nexec ./own\n-- own --\n#!/bin/sh\n`
    const run = await Project.with(
      {},
      Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`${index}.txtar`, script])),
    ).run(['--maxWorkers=8'])
    expect(Object.values(run.statuses)).toEqual(Array(8).fill('passed'))
  })
})

test("every built-in reporter carries the script's line, and names stay text", async () => {
  const name = 'say "hi" \\u `${x}` </script> & \'bye\''
  const luaName = `${name} ]] ]]> --\n\u2028é`
  const literal = `[==[${luaName}]==]`
  const project = Project.with(
    { craftos: CRAFTOS },
    {
      'a.txtar': `# DESCRIPTION: ${name}\nexec printf '\\033[2J\\001]]>\\n'\n  cmp stdout want\n-- want --\nx\n`,
      'b.sh': `# DESCRIPTION: ${name}\n# EXPECT_OUTPUT: </script>\nprintf '\\033[2J\\001]]>\\n'\n`,
      'tests/c "\'`${x}` ]].lua': testFile(
        `t.test(${literal}, function() print('\\27[2J\\1]]>') error(${literal} .. '\\27[2J', 0) end)`,
      ),
      'spec/d_spec.lua': `describe(${literal}, function() it(${literal}, function() print('\\27[2J\\1]]>') end) end)`,
    },
  )
  const reporters = ['verbose', 'dot', 'tree', 'tap', 'tap-flat', 'junit', 'github-actions', 'json', 'blob']
  const { stdout, stderr } = await project.vitest([
    'run',
    ...reporters.map((each) => `--reporter=${each}`),
    '--outputFile.junit=j.xml',
    '--outputFile.json=j.json',
  ])
  expect(stderr).toContain('❯ a.txtar:3:3')
  expect(stdout).toMatch(/^::error file=.*a\.txtar,.*line=3,column=3::/m)
  expect(stdout).toMatch(/at: ".*a\.txtar:3:3"/)
  expect(stdout + stderr).not.toContain('\x1b')
  expect(project.read('j.xml')).toContain('a.txtar:3:3')
  expect(project.read('j.xml')).not.toMatch(/<\/script>|]]>|\x01/)
  const files = JSON.parse(project.read('j.json')).testResults.sort((a, b) => a.name.localeCompare(b.name))
  expect(files.map(({ assertionResults }) => assertionResults)).toMatchObject([
    [{ title: name, status: 'failed' }],
    [{ title: name, status: 'failed' }],
    [{ title: luaName, status: 'passed', ancestorTitles: [luaName] }],
    [{ title: luaName, status: 'failed', failureMessages: [expect.stringContaining("</script> & 'bye' ]] ]]> --")] }],
  ])
})

test('the HTML report has each script and its transcript, which stays out of the terminal', async () => {
  const project = Project.with({}, { 'a.txtar': "# one\nexec sh -c 'echo $((6 * 7))nd'\n# two\nexec true\n" })
  const { exitCode, all } = await project.vitest(['run', '--reporter=html', '--reporter=default'])
  expect([exitCode, all]).toEqual([0, expect.not.stringContaining('42nd')])
  const [report] = await glob('**/html.meta.json.gz', {
    cwd: project.root,
    dot: true,
    ignore: 'node_modules',
    absolute: true,
  })
  expect(String(gunzipSync(fs.readFileSync(report)))).toMatch(/^(?=.*\[stdout\]\\n42nd)(?=.*# two\\nexec true)/)
})

test('no cache outlives a change of options', async () => {
  const optionsFor = (age, shell) => ({
    sh: { shell },
    env: { V: age },
    bin: { tool: `${age}.ts` },
    craftos: { ...CRAFTOS, mounts: { '/lib': age } },
  })
  const project = Project.with(
    optionsFor('old', 'sh'),
    {
      'a.sh': '# EXPECT_OUTPUT: old\necho $V\n',
      'b.txtar': 'tool\nstdout old\n',
      'tests/c.lua': testFile("t.test('c', function() assert(require('/lib/m') == 'old', require('/lib/m')) end)"),
      ...Object.fromEntries(
        ['old', 'new'].flatMap((age) => [
          [`${age}.ts`, `console.log('${age}')`],
          [`${age}/m.lua`, `return '${age}'`],
        ]),
      ),
    },
    { experimental: { fsModuleCache: true } },
  )
  expect((await project.run()).exitCode).toBe(0)
  project.write({
    'vitest.config.js': configFor(optionsFor('new', ['sh', 'bash']), { experimental: { fsModuleCache: true } }),
  })
  const run = await project.run()
  expect(run.files['a.sh'].cases.map(({ name, status }) => [name, status])).toEqual([
    ['a.sh [sh]', 'failed'],
    ['a.sh [bash]', 'failed'],
  ])
  expect(run.case('b.txtar').message).toContain('[stdout]\nnew')
  expect(run.case('tests/c.lua').message).toMatch(/^ScriptError: (\S+ )?new\n/)
  expect((await project.vitest(['list', '--static-parse'])).stdout).toContain('a.sh [bash]')
})

test("Vitest's pragmas are data in a script, and still count in a test file", async () => {
  // In halves, or they would count in this file.
  const [environment, tag] = ['@vitest' + '-environment', '// @module' + '-tag']
  const pragmas = `${environment} absent\n${environment}-options {}\n${tag} undeclared\n`
  const project = Project.with(
    { craftos: CRAFTOS },
    {
      'a.txtar': `grep -count=2 environment a.test.js\n-- a.test.js --\n${pragmas}`,
      'b.sh': `# EXPECT_EXIT: 0\ncat <<END\n${pragmas}END\n`,
      'tests/c.lua': testFile(`t.test('c', function() end)\n--[[${pragmas}]]`),
      'own.test.js': `${tag} own\n${UNIT}`,
    },
    { tags: [{ name: 'own' }] },
  )
  const run = await project.run()
  const cases = ['a.txtar', 'b.sh', 'tests/c.lua', 'own.test.js'].map((file) => run.case(file))
  expect(cases).toMatchObject(['basic', 'basic', 'basic', 'own'].map((each) => ({ status: 'passed', tags: [each] })))
  const { stdout, all } = await project.vitest(['list', '--static-parse'])
  expect(stdout.trim().split('\n'), all).toHaveLength(4)
})

test('a bad option stops the run, by name', async () => {
  const { exitCode, stderr } = await Project.with({ txtar: { timout: 5 } }, { 'a.txtar': 'exec true' }).vitest(['run'])
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringContaining('unknown option "txtar.timout"; did you mean "timeout"?'),
  ])
})
