import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { mergeRecords, nameChecks } from '../src/semantic/merge.ts'
import { changeRecords, parseRecords, printRecords, readRecords } from '../src/semantic/records.ts'

const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 100) }
const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'records-'))
afterAll(() => fs.rmSync(directory, { recursive: true }))

function record(check, sha256 = 'old', more = {}) {
  return { check, claim: check, sha256, verdict: true, reason: 'r', judge: 'j', ...more }
}

describe('the file', () => {
  test('reads back as it was written, in any order and as an editor may save it', () => {
    const check = (names) => {
      const records = names.map((name) => record(name, 'h', { reason: name, note: 'mine' }))
      const text = printRecords({ verdicts: records })
      expect(printRecords({ verdicts: records.toReversed() })).toBe(text)
      const read = parseRecords(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`))
      expect(new Set(read.verdicts)).toEqual(new Set(records))
    }
    fc.assert(fc.property(fc.uniqueArray(fc.string({ unit: 'grapheme' }), { maxLength: 5 }), check), runs)
  })

  test.each([
    ['', 'it is not JSON'],
    ['null', '"version" is not 1'],
    ['{"version": 1}', '"verdicts" is not a list'],
    ['{"version": 2, "verdicts": []}', 'upgrade vitest-testscript'],
    ['{\n<<<<<<< HEAD\n', 'merge conflict'],
    [
      printRecords({ verdicts: [record('a', 'h', { verdict: 'false' })] }),
      'the "verdict" of record 1 is not a boolean',
    ],
  ])('is refused and left alone when damaged: %#', async (text, message) => {
    const file = `${directory}/damaged`
    fs.writeFileSync(file, text)
    await expect(changeRecords(file, () => [])).rejects.toThrow(message)
    expect(fs.readFileSync(file, 'utf8')).toBe(text)
  })

  test('is not touched when nothing changes', async () => {
    const file = `${directory}/compact`
    const text = JSON.stringify({ version: 1, verdicts: [record('b'), record('a')] })
    fs.writeFileSync(file, text)
    expect(await changeRecords(file, (records) => records.toReversed())).toBe(false)
    expect(fs.readFileSync(file, 'utf8')).toBe(text)
  })

  test('keeps fields that we do not know when it is rewritten', async () => {
    const file = `${directory}/annotated`
    const before = { version: 1, $comment: 'reviewed', verdicts: [record('a', 'h', { note: 'mine' })] }
    fs.writeFileSync(file, JSON.stringify(before))
    await changeRecords(file, (records) => [...records, record('b')])
    expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual({
      ...before,
      verdicts: [...before.verdicts, record('b')],
    })
  })

  test("waits for another process's lock, and keeps what that one wrote", async () => {
    const file = `${directory}/shared`
    fs.mkdirSync(`${file}.lock`)
    const adding = changeRecords(file, (records) => [...records, record('ours')])
    await sleep(200)
    expect(fs.existsSync(file)).toBe(false)
    fs.writeFileSync(file, printRecords({ verdicts: [record('theirs')] }))
    fs.rmdirSync(`${file}.lock`)
    await adding
    expect(readRecords(file)).toEqual([record('ours'), record('theirs')])
  })

  test('takes over the lock of a process that died', async () => {
    const file = `${directory}/orphan`
    fs.mkdirSync(`${file}.lock`)
    fs.utimesSync(`${file}.lock`, 0, 0)
    expect(await changeRecords(file, () => [record('a')])).toBe(true)
    expect(fs.readdirSync(directory).filter((name) => name.startsWith('orphan'))).toEqual(['orphan'])
  })
})

describe('merging', () => {
  const judged = (each, met = true) => ({ record: each, met, fresh: true })

  test('output that differs in every run does not make the file grow', () => {
    let records = [record('a')]
    for (const hash of '123') records = mergeRecords(records, [judged(record('a', hash))])
    expect(records).toEqual([record('a', '3')])
  })

  test('a failing verdict leaves the passing one, until that is pruned', () => {
    const failing = (hash) => record('a', hash, { verdict: false })
    let records = [record('a')]
    for (const hash of '12') records = mergeRecords(records, [judged(failing(hash), false)])
    expect(records).toEqual([record('a'), failing('2')])
    expect(mergeRecords(records, [{ record: record('a'), met: true, fresh: false }])).toEqual(records)
    expect(mergeRecords(records, [judged(failing('old'), false)])).toEqual([failing('old')])
    expect(mergeRecords(records, [judged(failing('3'), false)], new Set('a'))).toEqual([failing('3')])
  })

  test('a check that replayed the record of another gets a copy of its own', () => {
    const [dash, bash] = ['dash', 'bash'].map((shell) => record('a', 'old', { shell }))
    expect(mergeRecords([dash], [{ record: bash, met: true, fresh: false }])).toEqual([dash, bash])
  })

  test('the same line twice is two checks', () => {
    const names = nameChecks(['a', 'b', 'a'].map((text, index) => [index + 1, text]))
    expect([...names.values()]).toEqual(['a', 'b', 'a #2'])
  })
})
