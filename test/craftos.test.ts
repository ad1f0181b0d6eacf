import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { emulator, emulatorName, luacheck, testFile } from '../packages/craftos/test/support.ts'
import { modules, product } from './support/install.ts'
import { cleanEnvironment, Project } from './support/project.ts'

const MARKER = '__TRAPOS_TEST_OK__'
const env = { PATH: `${path.dirname(emulator)}:${process.env.PATH}` }

describe(`on ${emulatorName}`, () => {
  test('what a case prints is shown under its name, however slow a reporter is', async () => {
    const project = Project.fixture('craftos', {
      'tests/slow.lua': testFile("t.test('talks', function() sleep(1.5) print('at last') end)"),
      'slow-reporter.mjs':
        'export default class { onTestModuleQueued = () => new Promise((resolve) => setTimeout(resolve, 1400)) }',
    })
    const run = await project.run(['tests/slow.lua', '--reporter=./slow-reporter.mjs'], { env })
    expect(run.output).toMatch(/stdout \| tests\/slow\.lua.* > talks\nat last\n/)
  })

  test('Lua cases are native cases, with frames, output and coverage', async () => {
    console.log(`The Lua tests run on ${emulatorName}.`)
    const project = Project.fixture('craftos', {
      'tests/bad.lua': testFile(`t.test('talks', function() print('from a pass') end)
t.test('fails', function()
  print('from a failure')
  require('/apis/fuel').needed('cake', 1)
end)`),
      'tests/empty.lua': '',
      'apis/unused.lua': '\nreturn function(x) if x then return 1 end end\n',
    })
    const run = await project.run(['--coverage', '--coverage.reporter=json', '--coverage.reportOnFailure'], { env })
    expect(run.statuses).toEqual({
      'spec/smelt_spec.lua': 'passed',
      'tests/fuel.lua': 'passed',
      'tests/depot.lua': 'passed',
      'tests/bad.lua': 'failed',
      'tests/empty.lua': 'failed',
    })
    expect(run.case('tests/fuel.lua', 'one item takes one lava_bucket').status).toBe('passed')
    expect(run.case('tests/bad.lua', 'fails').line).toBe(5)
    expect(run.output).toMatch(
      /bad\.lua:5: unknown fuel: cake\n\n\[printed]\nfrom a failure\n.*\n.*\n.*\n +5\| +require/,
    )
    expect(run.output).toMatch(/stdout \| tests\/bad\.lua.* > talks\nfrom a pass\n/)
    const report = JSON.parse(project.read('coverage/coverage-final.json'))
    const missed = (file) => {
      const { s, statementMap } = report[project.path(file)]
      return Object.keys(s).flatMap((id) => (s[id] === 0 ? statementMap[id].start.line : []))
    }
    expect(['apis/fuel.lua', 'programs/smelt.lua', 'servers/depot.lua'].flatMap(missed)).toEqual([])
    expect(missed('apis/unused.lua')).toEqual([2])
    expect(report[project.path('apis/unused.lua')]).toMatchObject({ f: { 0: 0 }, b: { 0: [0, 0] } })
    // The server's loop begins twice with a monitor, in one case, and three times without, in another.
    expect(report[project.path('servers/depot.lua')].b).toEqual({ 0: [2, 3] })
    expect(fs.readdirSync(project.tmp).filter((name) => name.startsWith('testscript'))).toEqual([])
  })

  test('-t runs only the chosen cases, and leaves no emulator waiting', async () => {
    const others = [1, 2, 3].map((n) => [`tests/other${n}.lua`, testFile("t.test('other', error)")])
    const project = Project.with(
      { craftos: { executable: './craftos' } },
      {
        ...Object.fromEntries(others),
        // Vitest takes the largest file first.
        'tests/z.lua': "local t = require('/apis/libtest')() t.test('z', print) t.run()",
        craftos: `#!/bin/sh
cd "\${0%/*}"; touch pids
for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo $pid >>alive; done
echo $$ >>pids
exec '${emulator}' "$@"\n`,
      },
    )
    const run = await project.run(['-t', '^z$', '--maxWorkers=1'])
    expect([run.exitCode, run.case('tests/z.lua').status]).toEqual([0, 'passed'])
    expect(run.case('tests/other1.lua').status).toBe('skipped')
    // One --version, and one start for each file.
    expect(project.read('pids').trim().split('\n')).toHaveLength(5)
    expect(project.exists('alive')).toBe(false)
  })

  test("the example project's install step, hooks and timeout guards work", async () => {
    const shim = (script) => `#!/bin/sh\nexec node '${script}' "$@"\n`
    const project = Project.fixture('craftos', {
      'node_modules/.bin/vitest': shim(`${modules}/vitest/vitest.mjs`),
      'node_modules/.bin/vitest-testscript': shim(`${product}/dist/cli.js`),
      'node_modules/.bin/husky': shim(path.join(import.meta.dirname, '../node_modules/husky/bin.js')),
    })
    const identity = 'git config user.name test && git config user.email test@example.invalid'
    const sh = (line) =>
      execa('sh', ['-c', line], {
        cwd: project.root,
        env: { ...cleanEnvironment(), ...env, HOME: project.tmp, npm_config_update_notifier: 'false' },
        extendEnv: false,
        all: true,
        reject: false,
      })
    await sh(`git init -q . && git init -q --bare ../remote && ${identity} && npm run prepare`)
    expect(project.read('.env')).toBe(project.read('.env.sample'))
    await sh('echo "# mine" >>.env && npm run prepare && git add -A && git commit -q --no-verify -m first')
    expect(project.read('.env')).toContain('# mine')

    const push = await sh('git push ../remote HEAD')
    expect(push.all).toMatch(/CraftOS-PC v\d.*0 problems.*8 passed.*ok: --timeout 0\.1 .*ok: --no-timeout /s)
    expect(push.exitCode).toBe(0)

    project.write({ 'apis/fuel.lua': project.read('apis/fuel.lua').replace('math.ceil', 'math.floor') })
    const commit = await sh('git commit -am broken')
    expect(commit.all).toMatch(/rounds up to a whole piece.*pre-commit script failed/s)
    expect(commit.exitCode).toBe(1)
  })

  test('the craftos subcommand has the mounts, a lasting disk and runtest', async () => {
    const project = Project.fixture('craftos', {
      'more/slow.lua': testFile(`t.test('spins', function() print('${MARKER}') while true do end end)`),
      'more/idle.lua': '',
      'vitest.config.js': `import testscript from 'vitest-testscript'
export default { plugins: [testscript({ craftos: { mounts: ['apis', 'tests', 'more'] } })] }`,
    })
    // The screen wraps and repeats itself, so results go through the disk.
    const code = `local log = fs.open('/log', 'w')
local write, view = term.current().write, {}
for name, method in pairs(term.current()) do view[name] = method end
function view.write(text) log.write(text) write(text) end
term.redirect(view)
local function try(...) log.write('<' .. tostring(shell.run(...)) .. '>\\n') end
try('runtest', '--pretty')
try('/programs/runtest.lua', '--timeout', '0.1', '--verbose', 'more/slow.lua', 'more/idle.lua')
try('/tests/harness/slow-case.lua', '--timeout', '0.1')
try('runtest', '--bogus')
log.write(select(2, fs.open('/apis/fuel.lua', 'r+')))
log.close()
os.shutdown(3)`
    const result = await project.cli(['craftos', '--headless', '--exec', code], { env })
    expect(result.exitCode, result.all).toBe(3)
    const [good, bad, direct, usage, denied] = project.read('.craftos/computer/0/log').split('\n')
    expect(good).toMatch(new RegExp(`SKIP gives out.*PASS rounds up.*4 passed, 0 failed${MARKER}<true>$`))
    expect(bad).toMatch(/RUN  spins.*FAIL spins: libtest timeout.*never called.*0 passed, 2 failed.*<false>$/)
    expect(bad).not.toContain(MARKER)
    expect(direct).toMatch(/libtest timeout.*1 of 1 failed.*<false>$/)
    expect(usage).toMatch(/unknown flag --bogus.*<false>$/)
    expect(denied).toBe('/apis/fuel.lua: Access denied')

    const noRom = await project.cli(['craftos', '--headless', '--rom', project.tmp], { env })
    expect([noRom.exitCode, noRom.all]).toEqual([1, expect.stringContaining('could not find its ROM')])
    const noTerminal = await project.cli(['craftos', '--cli'], { env })
    expect([noTerminal.exitCode, noTerminal.all]).toEqual([2, expect.stringContaining('needs a terminal')])
  })
})

test('a run or a check that finds no script names --craftos, if there are Lua tests', async () => {
  const project = Project.with({}, { 'spec/a_spec.lua': "it('a', print)" })
  const results = await Promise.all([project.cli([]), project.cli(['check'])])
  for (const { exitCode, all } of results)
    expect([exitCode, all]).toEqual([1, expect.stringMatching(/no script was found\n.*pass --craftos/)])
})

test('without an emulator, cases are listed and checked, and a run fails with one message', async () => {
  const project = Project.with(
    { craftos: { executable: 'no-such-craftos' } },
    {
      'tests/a.lua': testFile("t.test('one', function() end)\nt.test('two', function() end)"),
      'tests/b.lua': testFile('local = 1'),
      'apis/m.lua': '\nreturn undefined\n',
    },
  )
  const listed = (await project.vitest(['list'])).stdout.split('\n').map((line) => line.split(' > ')[1])
  expect(listed.sort()).toEqual(['b.lua', 'one', 'two'])
  const run = await project.run()
  expect([run.exitCode, run.output.match(/CraftOS-PC was not found/g)?.length]).toEqual([1, 1])
  const check = await project.cli(['check'])
  expect([check.exitCode, check.stdout]).toEqual([1, expect.stringContaining('tests/b.lua:2: <name> expected')])
  expect(check.stdout).toContain(luacheck ? 'apis/m.lua:2: luacheck: (W113)' : 'luacheck is not installed')
})
