import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { repository } from './support/install.ts'
import { peekCalls, withFakeModel } from './support/model.ts'
import { Project } from './support/project.ts'

const SCHEMA = '{"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}}\n'

describe('the format tier', () => {
  /** Each script, with the line and the message of its failure, if it must fail. */
  const scripts = {
    'shapes.txtar': [
      `exec echo '{"id": 1}'\nformat json -schema=s.json\nformat jsonl\n! format count\nformat csv -columns=2 t\n! format csv -columns=3 t\n! format json stderr\n-- t --\na,"b,c"\n-- s.json --\n${SCHEMA}`,
    ],
    'broken.txtar': ['format json f\n-- f --\n{\n  "a": tru\n}\n', 1, 'f is not JSON: line 2, column 8'],
    'misfit.txtar': [`exec echo '{"id": "x"}'\nformat json -schema=s\n-- s --\n${SCHEMA}`, 2, '/id must be integer'],
    'negated.txtar': ['exec echo 3\n! format count\n', 2, 'stdout is a count, but was expected not to be'],
    'bad-schema.txtar': ['# XFAIL: no\n! format json -schema=s\n-- s --\n{"type": 3}\n', 2, 'cannot use the schema s'],
    'no-schema.txtar': ['! format json -schema=gone\n', 1, 'cannot use the schema gone'],
    'no-source.txtar': ['! format json gone\n', 1, 'gone does not exist'],
    'no-text.txtar': ['! judge polite gone\n', 1, 'gone does not exist'],
    'usage.txtar': ['! format jsno\n', 1, 'did you mean "json"?'],
    'unquoted.txtar': ['! judge is very polite\n', 1, 'quote a claim that has spaces'],
    'xfail.txtar': ['# XFAIL: not yet\nexec echo x\nformat json\n'],
    'sub/beside.sh': [`# EXPECT_FORMAT: json -schema='my schema.json'\necho '{"id": 1}'\n`],
    'sub/root.sh': [`# EXPECT_FORMAT: jsonl -schema=s.json stderr\necho '{"id": 1}' >&2\n`],
    'ragged.sh': ['#!/bin/sh\n# EXPECT_FORMAT: tsv\nprintf "a\\tb\\nc\\n"\n', 2, 'line 2: 1 column, but line 1 has 2'],
    'usage.sh': ['# XFAIL: no\n# EXPECT_FORMAT: yaml\necho\n', 2, 'EXPECT_FORMAT: unknown format "yaml"'],
    'no-schema.sh': ['# XFAIL: no\n# EXPECT_FORMAT: json -schema=gone\necho\n', 2, 'cannot use the schema gone'],
  }
  const files = Object.fromEntries(Object.entries(scripts).map(([file, [text]]) => [file, text]))
  const create = (dialect) =>
    Project.with({ txtar: { dialect } }, { ...files, 'sub/my schema.json': SCHEMA, 's.json': SCHEMA })

  test.each(['go', 'rs'])('says where a shape broke, and fails on any misuse, in the %s dialect', async (dialect) => {
    const run = await create(dialect).run()
    for (const [file, [, line, message]] of Object.entries(scripts)) {
      const wanted = line ? { status: 'failed', line, message: expect.stringContaining(message) } : { status: 'passed' }
      expect.soft(run.case(file), file).toMatchObject(wanted)
    }
  })

  test('check finds misuse without running', async () => {
    const { exitCode, all } = await create('go').cli(['check'])
    expect(exitCode).toBe(1)
    expect(all.match(/^\S+:\d+/gm).sort()).toEqual(['unquoted.txtar:1', 'usage.sh:2', 'usage.txtar:1'])
  })
})

test('the flags choose tiers, and nothing reaches a model without --judge', async () => {
  const project = new Project({
    'basic.txtar': 'exec true\n',
    'format.sh': '# EXPECT_FORMAT: count\necho 1\n',
    'semantic.txtar': 'exec echo 1\nformat count\njudge 1\n',
  })
  const log = project.path('calls')
  const ran = async (...flags) => {
    await project.cli([...flags, '--reporter=json', '--outputFile=report.json'], { env: withFakeModel(log) })
    const cases = JSON.parse(project.read('report.json')).testResults.flatMap(
      ({ assertionResults }) => assertionResults,
    )
    return cases.flatMap(({ status, tags }) => (/passed|failed/.test(status) ? `${tags} ${status}` : [])).sort()
  }
  expect(await ran('--no-semantic')).toEqual(['basic passed', 'format passed'])
  expect(await ran('--basic', '--semantic')).toEqual(['basic passed', 'semantic failed'])
  expect(await ran('--format')).toEqual(['format passed'])
  expect(peekCalls(log)).toEqual([])
})

test("the tools' own semantic tests run by the documented command, here with the fake model as the model", async () => {
  const project = Project.fixture('live-model')
  const log = project.path('calls')
  const { exitCode, all } = await project.cli(['--semantic', '--judge', 'claude'], { env: withFakeModel(log) })
  expect(exitCode, all).toBe(0)
  expect(all).toMatch(/Tests +5 passed/)
  expect(JSON.parse(project.read('ai-tr.sh.verdicts.json')).verdicts).toMatchObject([{ verdict: true }])
})

test("a program's own calls to a model are answered by server, as the manual shows", async () => {
  const project = Project.fixture('model-cli')
  expect(fs.readFileSync(`${repository}/docs/tiers.md`, 'utf8')).toContain(project.read('test/summarise.txtar'))
  const run = await project.run()
  expect(run.statuses, run.output).toEqual({ 'test/summarise.txtar': 'passed' })
})
