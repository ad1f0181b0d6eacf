import { growth } from '../lib/growth.js'
import { succeed, which } from '../lib/process.js'
import { Project } from '../lib/project.js'
import { times } from '../lib/random.js'
import { CLI, configFor, VITEST } from '../runners/vitest.js'
import { BIN, cliCases, cliProject, toTxtar } from './cli-program.js'
import { shTests } from './sh.js'

const RUN = [...VITEST, 'run']
const filesOf = (count, make) => Object.fromEntries(times(count, make))

const LUA = `local testlib = require('/apis/libtest')({ ... })
${times(5, (index) => `testlib.test('case ${index}', function() assert(#tostring(${index}) == 1) end)`).join('\n')}
testlib.run()\n`

/** For each tool: its operand, what the fake model answers, what is then printed, and a large input's lines. */
const AI_TOOLS = {
  'ai-grep': ['errors', '{"lines":[1]}', /line/, 20_000],
  'ai-cut': ['name', '{"records":[{"name":"line"}]}', /line/, 5000],
  // Its answer must cover each line, so every chunk is given the same number of them.
  'ai-class': [
    'a,b',
    (lines) => JSON.stringify({ categories: filesOf(Math.min(lines, 500), (index) => [index + 1, 'a']) }),
    /a: line/,
    20_000,
  ],
  'ai-test': ['it is text', '{"verdict":true,"reason":"so it is"}', /true/, 10_000],
  'ai-tr': ['shout', '{"text":"LINE"}', /LINE/, 5000],
}

export default async function extras(bench) {
  const project = (files, options = {}) =>
    new Project([bench.install], { 'vitest.config.js': configFor(options), ...files })
  const row = (name, small, large, prepare) => ({ name, sizes: [small, bench.scaled(large)], prepare })
  const passed = (count) => `Tests +${count} passed`

  const withCli = (command, shows) => async (count) => {
    const made = await cliProject(bench)
    made.write({ 'vitest.config.js': configFor(BIN) })
    for (const each of cliCases(bench, count)) made.write({ [`suite/${each.name}.txtar`]: toTxtar(each) })
    return { project: made, command, shows: shows(count) }
  }
  const aiRow = ([tool, [operand, answer, shows, lines]]) => ({
    name: `\`${tool}\` with a model that answers at once: lines`,
    sizes: [10, 500 * Math.ceil(bench.scaled(lines) / 500)],
    prepare: (count) => ({
      project: project({
        input: times(count, (index) => `line ${index}\n`).join(''),
        answer: typeof answer === 'string' ? answer : answer(count),
      }),
      command: [process.execPath, `node_modules/vitest-testscript/dist/${tool}.js`, operand, 'input'],
      env: { AI_COMMAND: 'cat >/dev/null; cat answer' },
      shows,
    }),
  })

  await growth(bench, 'Extras', [
    row(
      '`check`: scripts',
      10,
      5000,
      withCli([...CLI, 'check'], (count) => `Checked ${count} scripts: 0 problems`),
    ),
    row('`refs`: tests', 10, 5000, (count) => ({
      project: project(Object.fromEntries(shTests(bench, count))),
      command: [...CLI, 'refs'],
      shows: /2\.\d/,
    })),
    row('`-u`: stale scripts', 10, 1000, (count) => {
      const stale = filesOf(count, (index) => [
        `suite/${index}.txtar`,
        `exec echo ${index}\ncmp stdout want\n-- want --\nstale\n`,
      ])
      const made = project({})
      return { project: made, before: () => made.write(stale), command: [...RUN, '-u'], shows: passed(count) }
    }),
    row('Without `--coverage`: scripts of the TypeScript CLI', 2, 60, withCli(RUN, passed)),
    row(
      '`--coverage`: scripts of the TypeScript CLI',
      2,
      60,
      withCli([...RUN, '--coverage'], () => /All files +\| +[1-9]/),
    ),
    row('Finding and running one script: other files in the repository', 100, 100_000, (count) => {
      const name = (index) => `packages/${index % 50}/${index % 2000}/${index}.${index % 100 === 0 ? 'sh' : 'ts'}`
      const made = project({ ...filesOf(count, (index) => [name(index), '\n']), 'suite/one.txtar': 'exists .\n' })
      return succeed(['git', 'init', '-q'], { cwd: made.root }).then(() => ({
        project: made,
        command: RUN,
        shows: passed(1),
      }))
    }),
    {
      ...row('CraftOS files of five cases', 1, 50, (count) => ({
        project: project(
          filesOf(count, (index) => [`tests/t${index}.lua`, LUA]),
          { craftos: true },
        ),
        command: RUN,
        shows: passed(count * 5),
      })),
      missing: which('craftos') ? undefined : 'needs craftos on PATH',
    },
    ...Object.entries(AI_TOOLS).map(aiRow),
  ])
}
