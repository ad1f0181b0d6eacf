import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Scope } from '@testscript/runtime/process'
import fc from 'fast-check'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { findShapeProblem, readShapeSpec } from '../src/index.ts'

const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 200) }
const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'schemas é#'))
afterAll(() => fs.rmSync(directory, { recursive: true }))
const oneOf = (characters) => fc.constantFrom(...characters.split(''))

const untimed = new Scope({ timeout: 0 })
afterAll(() => untimed.close())

async function problem(words, text, timeout) {
  const scope = timeout ? new Scope({ timeout }) : untimed
  if (timeout) onTestFinished(() => scope.close())
  const spec = readShapeSpec(words.split(' '))
  return findShapeProblem({ spec, bytes: Buffer.from(text), scope, resolve: (file) => path.join(directory, file) })
}

function against(schema, value, { shape = 'json', limit } = {}) {
  fs.writeFileSync(`${directory}/s`, typeof schema === 'string' ? schema : JSON.stringify(schema))
  return problem(`${shape} -schema=s`, typeof value === 'string' ? value : JSON.stringify(value), limit)
}

test.each([
  ['json', '[1, {"a": null}]\n'],
  ['jsonl', '1\n{"a": 2}\n'],
  ['csv -columns=2', 'a,"b\n""c"", d"\n,é\n'],
  ['tsv -columns=2', '"a\t\n\tb"c\n'],
  ['boolean', 'false\n'],
  ['count', '      12\n'],
])('%s takes its text, however it was saved', async (words, text) => {
  for (const saved of [text, `\ufeff${text}`, text.replaceAll('\n', '\r\n'), text.slice(0, -1)])
    expect(await problem(words, saved)).toBeUndefined()
  expect(await problem(words, '\n')).toMatch(/: it is empty$/)
  expect(await problem(words, Buffer.from('1\n\xe9', 'latin1'))).toMatch(/line 2: it is not UTF-8/)
})

test.each([
  ['json', '```json\n{}\n```', 'line 1, column 1: unexpected text at "```json"'],
  ['json', '{\r\n "a": 1,\r\n}', 'line 3, column 1'],
  ['json', '{}\n{}', 'line 2, column 1: more text after the value'],
  ['json', '[1, 2', 'line 1, column 6: close bracket expected at the end'],
  ['json', '[1 // one\n]', 'line 1, column 4: a comment'],
  ['json', '['.repeat(100_000), 'stdout is not JSON'],
  ['jsonl', '1\n2\n{"a": NaN}\n', 'line 3, column 7'],
  ['jsonl', '1\n\n2\n', 'line 2 is blank'],
  ['csv', 'a,"b\nc"\nd\n', 'line 3: 1 column, but line 1 has 2'],
  ['csv', 'a,b\nc,"d\ne,f\n', 'line 2: a quoted field is never closed'],
  ['csv -columns=3', 'a,b\n', 'line 1: 2 columns, but -columns is 3'],
  ['tsv', 'a\tb\n\nc\td\n', 'line 2: 1 column'],
  ['boolean', 'True\n', '"True" is neither true nor false'],
  ['count', '-1\n', 'not a whole number'],
  ['count', '1\n2\n', 'not a whole number'],
])('%s says where text %# broke', async (words, text, message) => {
  expect(await problem(words, text)).toContain(message)
})

test('JSON is what JSON.parse takes, and every problem has a place', async () => {
  const check = async (json, at, insert) => {
    const text = json.slice(0, at) + insert + json.slice(at)
    let wanted
    try {
      JSON.parse(text)
    } catch {
      wanted = expect.stringMatching(/line \d+, column \d+/)
    }
    expect(await problem('json', text)).toEqual(wanted)
  }
  await fc.assert(fc.asyncProperty(fc.json(), fc.nat(20), oneOf('{}[],:"\\\n\t\f\xa0 0e-./'), check), runs)
})

test('a table that is written by the rules passes at its own width only', async () => {
  const field = fc.string({ unit: oneOf('a,"\n\r é') })
  const check = async (rows) => {
    const text = rows.map((row) => `${row.map((each) => `"${each.replaceAll('"', '""')}"`).join(',')}\n`).join('')
    expect(await problem('csv -columns=2', text)).toBeUndefined()
    expect(await problem('csv', `${text}x\n`)).toContain(`line ${text.split('\n').length}: 1 column`)
  }
  await fc.assert(fc.asyncProperty(fc.array(fc.tuple(field, field), { minLength: 1 }), check), runs)
})

test.each([
  ['csv -schema=s', '-schema goes only with json and jsonl'],
  ['json -columns=2', '-columns goes only with csv and tsv'],
  ['csv -columns=0', 'at least 1'],
  ['csv -columns=1 -columns=2', 'given twice'],
  ['json -schema', 'is not an option'],
  ['json a b', 'too many arguments'],
])('"%s" is misuse', (words, message) => {
  expect(() => readShapeSpec(words.split(' '))).toThrow(message)
})

describe('schemas', () => {
  const broken = (message) => ({ kind: 'broken', message: expect.stringContaining(message) })

  test('name every place that does not fit', async () => {
    const properties = { mail: { format: 'email' }, tags: { items: { enum: ['a'] } }, price: { multipleOf: 0.01 } }
    const schema = { properties, required: ['constructor'], additionalProperties: false, 'x-note': 1 }
    expect((await against(schema, { mail: 'no', tags: ['a', 'b'], price: 0.07, more: 1 })).split('\n  ')).toEqual([
      'stdout does not fit s:',
      "the value must have required property 'constructor'",
      'the value must NOT have additional properties: "more"',
      '/mail must match format "email"',
      '/tags/1 must be equal to one of the allowed values: ["a"]',
    ])
    expect(await against({ type: 'number' }, '1\n"2"\n', { shape: 'jsonl' })).toContain('line 2: the value must be')
    expect(await against('false', 1)).toContain('does not fit')
  })

  test('follow their draft, their anchors and the files that they refer to', async () => {
    const items = [{ type: 'string' }]
    for (const $schema of ['http://json-schema.org/draft-07/schema#', 'https://json-schema.org/draft/2019-09/schema'])
      expect(await against({ $schema, items }, [1])).toContain('/0 must be string')
    expect(await against({ prefixItems: items }, [1])).toContain('/0 must be string')
    expect(await against({ $ref: '#n', $defs: { n: { $anchor: 'n', type: 'null' } } }, 1)).toContain('must be null')
    fs.writeFileSync(`${directory}/other é.json`, '\ufeff{"$defs": {"id": {"type": "integer"}}}')
    expect(await against({ items: { $ref: 'other é.json#/$defs/id' } }, [1, 1.5])).toContain('/1 must be integer')
  })

  test.each([
    [{ requierd: ['a'] }, 'unknown keyword "requierd"'],
    [{ format: 'emial' }, 'unknown format "emial"'],
    [{ type: 'text' }, 'schema is invalid'],
    [{ $async: true }, '$async'],
    [{ $ref: 'urn:example:schema' }, 'only files are read'],
    [{ $schema: 'draft-04' }, 'the drafts are'],
    ['{"type": }', 'is not JSON: line 1, column 10'],
    ['[]', 'a schema is an object'],
  ])('%j is an error, even for text that is not JSON', async (schema, message) => {
    await expect(against(schema, 'x')).rejects.toMatchObject(broken(message))
  })

  test('cannot hang on a pattern', async () => {
    const checking = against({ pattern: '^(a+)+$' }, `"${'a'.repeat(60)}!"`, { limit: 100 })
    await expect(checking).rejects.toMatchObject({ kind: 'timeout' })
  })
})
