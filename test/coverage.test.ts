import { describe, expect, test } from 'vitest'
import { configFor, Project } from './support/project.ts'

/** By relative path, Istanbul's record of each file. */
function report(project) {
  const entries = Object.entries(JSON.parse(project.read('coverage/coverage-final.json')))
  return Object.fromEntries(entries.map(([file, data]) => [file.slice(project.root.length + 1), data]))
}

/** Every statement, function and branch of a file with its count, in an order that does not depend on the run. */
function counts({ statementMap, fnMap, branchMap, s, f, b }, show = (count) => count) {
  const at = ({ start }) => `${String(start.line).padStart(3)}:${start.column}`
  return [
    ...Object.keys(s).map((key) => `${at(statementMap[key])} statement ${show(s[key])}`),
    ...Object.keys(f).map((key) => `${at(fnMap[key].loc)} function ${show(f[key])}`),
    ...Object.keys(b).map((key) => `${at(branchMap[key].loc)} ${branchMap[key].type} ${b[key].map(show)}`),
  ].sort()
}

/** From lcov: for each file, the lines that did not run. */
function missedLines(project) {
  const records = project.read('coverage/lcov.info').split('SF:').slice(1)
  return Object.fromEntries(
    records.map((record) => [record.split('\n')[0], [...record.matchAll(/^DA:(\d+),0$/gm)].map(([, line]) => +line)]),
  )
}

describe('the fixture', () => {
  test('is covered line for line, and two merged shards give the same report as one run', async () => {
    const project = Project.fixture('ts-cli')
    const whole = await project.run(['--coverage', '--coverage.thresholds.lines=99'])
    expect(Object.values(whole.statuses), whole.output).toEqual(Array(9).fill('passed'))
    expect(whole.output).toMatch(/Coverage for lines \(9[\d.]+%\) does not meet global threshold/)
    expect(whole.output).not.toContain('Failed to parse')
    expect(whole.exitCode).toBe(1)
    expect(missedLines(project)).toEqual({
      'bin/backup.sh': [6, 7],
      // The rest of `watch` ran in a job that a signal ended.
      'src/cli.ts': [42],
      'src/formats/json.ts': [],
      'src/formats/table.ts': [],
      'src/label/frame.cts': [8],
      'src/label/main.ts': [],
      'src/label/sizes.ts': [],
      'src/lib/count-worker.ts': [],
      'src/lib/count.ts': [],
      // Line 20 is reached by the unit test alone.
      'src/lib/items.ts': [28],
    })
    expect(project.read('coverage/lcov-report/bin/backup.sh.html')).toContain('usage: stock-backup')
    const summarize = () =>
      Object.entries(report(project))
        .map(([file, data]) => [file, counts(data)])
        .sort()
    const expected = summarize()

    for (const shard of ['1/2', '2/2']) {
      const { exitCode, all } = await project.vitest(['run', '--coverage', '--reporter=blob', `--shard=${shard}`])
      expect(exitCode, all).toBe(0)
    }
    const merged = await project.vitest(['run', '--coverage', '--merge-reports'])
    expect(merged.all).toMatch(/Tests +9 passed/)
    expect(summarize()).toEqual(expected)
  })
})

const SAMPLE = `import { basename } from 'node:path'
export enum Mode { Fast, Slow }
const table =
  new Map([['a', 1]])
const double = (n: number) => n * 2, never = () => 0
export class Shape {
  sides = 3
  static unit = () => new Shape()
  constructor(public name = 'shape') {}
  get label(): string { return this.name || 'none' }
  unused() { return never() }
}
export default function sample(n: number, scale = 2) {
  if (n < 0) return -1
  else if (n > 100) { throw new Error('big') }
  let total = 0; let step = n > 1 ? 1 : 2
  for (let i = 0; i < n; i += step) { if (i % 2) continue; total += double(i) }
  switch (n) {
    case 1: total++
    case 2: break
    default: total = (table.get('b') ?? table.get('a') ?? 0) && total
  }
  if (false) total = 0
  try { basename(import.meta.url) } catch { total = 0 } finally { total *= scale }
  /* v8 ignore next -- @preserve */ /* istanbul ignore next -- @preserve */
  if (n === 50) total = 50
  return [Shape.unit().label, { total, method() { return Mode.Slow } }.total]
}
`
const CALLS = 'for (const n of [-1, 1, 5]) sample(n)'

test.each(['v8', 'istanbul'])(
  'with %s, a program counts what a unit test would, and the two add up',
  async (provider) => {
    const main = (name, more = '') =>
      `import sample from './${name}.ts'; import both from './both.ts'\n${CALLS}; ${more}`
    const project = Project.with(
      {
        bin: {
          bundled: 'src/run-bundled.ts',
          wrapped: 'src/run-wrapped.ts',
          files: { entry: 'src/run-files.ts', bundle: false },
          shipped: 'dist/shipped.js',
          shell: 'tool.sh',
        },
      },
      {
        ...Object.fromEntries(
          ['unit', 'bundled', 'wrapped', 'files', 'both'].map((name) => [`src/${name}.ts`, SAMPLE]),
        ),
        'src/run-bundled.ts': main('bundled', CALLS.replace('sample', 'both')),
        'src/run-wrapped.ts': `const { default: sample } = await import('./wrapped.ts'); ${CALLS}`,
        'src/run-files.ts': main('files'),
        'src/shipped.ts': 'type A = 1\nif (process.argv[2])\n  console.log(1)\n',
        'dist/shipped.js': 'if (process.argv[2]) console.log(1)\n//# sourceMappingURL=shipped.js.map\n',
        'dist/shipped.js.map': JSON.stringify({
          version: 3,
          sources: ['../src/shipped.ts'],
          names: [],
          mappings: 'AACA,qBACE',
        }),
        'tool.sh': '#!/bin/sh\necho tool\n',
        'all.txtar': 'bundled\nwrapped\nfiles\nshipped\n',
        'tool-test.sh': '#!/bin/sh\n# DESCRIPTION: tool\n# EXPECT_OUTPUT: tool\nshell\n',
        'unit.test.ts': `import { test } from 'vitest'; import sample from './src/unit.ts'; import both from './src/both.ts'
        test('unit', () => { ${CALLS}; ${CALLS.replace('sample', 'both')} })`,
      },
      { coverage: { provider, reporter: ['json', 'lcovonly'] } },
    )
    const run = await project.run(['--coverage'])
    expect(run.exitCode, run.output).toBe(0)
    const files = report(project)
    // V8 and Istanbul's counters agree on what ran, but not always on how often.
    const show = provider === 'v8' ? (count) => count : (count) => count > 0
    const unit = counts(files['src/unit.ts'], show)
    expect(unit.length).toBeGreaterThan(40)
    for (const name of ['bundled', 'wrapped', 'files'])
      expect(counts(files[`src/${name}.ts`], show), name).toEqual(unit)
    expect(counts(files['src/both.ts'], show)).toEqual(counts(files['src/unit.ts'], (count) => show(count * 2)))
    expect(counts(files['src/both.ts'])).toContain(' 14:2 statement 6')
    expect(missedLines(project)).toMatchObject({ 'src/shipped.ts': [3], 'tool.sh': [] })
    expect(Object.keys(files).filter((file) => !file.startsWith('src/'))).toEqual(['tool.sh'])
  },
)

test("the builder's scripts and line hits from a format count, and a shell file that never ran is listed", async () => {
  const project = new Project({
    'vitest.config.js': configFor(
      { txtar: { exclude: 'testdata/**' }, sh: { exclude: 'testdata/**' } },
      { coverage: { include: ['**/*.{sh,lua}', 'src/*.ts'], reporter: 'lcovonly' } },
    ),
    'src/cli.ts': 'import data from "./data.json"; if (process.argv[2])\n  console.log(data)\n',
    'idle.sh': '# A comment\necho idle\n',
    'lib.lua': 'local a = 1\nreturn a\n',
    'a-test.sh': '#!/bin/sh\n# DESCRIPTION: a test\n# EXPECT_OUTPUT: a\necho a\n',
    'testdata/b.sh': '#!/bin/sh\n# DESCRIPTION: a test\n# EXPECT_OUTPUT: b\necho b\n',
    'src/data.json': '{}',
    'odd.js': '//# sourceMappingURL=odd.js.map',
    'odd.js.map': 'cut short',
    'testdata/a.txtar': 'cli\nodd\n',
    'scripts.test.js': `import { test } from 'vitest'
      import { run } from 'vitest-testscript/test'
      run('testdata', { bin: { cli: 'src/cli.ts', odd: 'odd.js' } }).execute()
      test.for([{ 1: 0, 2: 0 }, { 1: 2 }])('hits', (lines, { task }) => {
        task.meta.testscript = { verdict: 'pass', coverage: { [import.meta.dirname + '/lib.lua']: { lines } } }
      })`,
  })
  const run = await project.run(['--coverage'])
  expect(run.exitCode, run.output).toBe(0)
  expect(run.output).toMatch(/Left what programs ran of \S+odd\.js out of the coverage report/)
  expect(missedLines(project)).toEqual({ 'src/cli.ts': [2], 'idle.sh': [2], 'lib.lua': [2] })
})
