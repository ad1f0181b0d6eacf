import { isObject, readAnswer, shown, unusable } from '../answer.ts'
import { listOf, whyNoList } from '../arguments.ts'
import { REWRITE_LIMIT } from '../limits.ts'
import { composePrompt, namedTexts } from '../prompt.ts'
import { ToolFailure, type ToolResult } from '../result.ts'
import type { Tool } from '../tool.ts'

type Row = (string | null)[]

function readRow(record: unknown, fields: string[]): ToolResult<Row> {
  if (!isObject(record)) return unusable(`the record ${shown(record)} is not an object`)
  const row: Row = []
  for (const field of fields) {
    if (!Object.hasOwn(record, field)) return unusable(`the record ${shown(record)} lacks "${field}"`)
    const value = record[field]
    // A longer number has lost digits in parsing.
    const isExact = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER
    if (value === null || typeof value === 'string') row.push(value)
    else if (isExact || typeof value === 'boolean') row.push(String(value))
    else return unusable(`"${field}" is ${shown(value)}, not a string`)
  }
  return row
}

export const cut: Tool = {
  usage: {
    name: 'ai-cut',
    operand: 'FIELDS',
    summary: 'Pulls the comma-separated FIELDS out of the text, and prints a line of TSV for each record.',
    options: { json: { short: 'j', help: 'print a JSON array of objects' } },
    example: 'ai-cut name,email signatures.txt',
    whyInvalid: (operand) => whyNoList('FIELDS', operand),
    // A record may span any number of lines, or lean on a heading far above it.
    wholeTextLimit: REWRITE_LIMIT,
  },

  prompt: (request, texts) =>
    composePrompt({
      task: 'Extract the fields from the input: one record for each thing that it describes, in order. Invent nothing.',
      given: ['Fields', listOf(request.operand)],
      input: namedTexts(request, texts),
      shape: '{"records": [<for each record, if any, an object with every field: a string, or null if not given>]}',
    }),

  process(reply, { operand, options }, texts) {
    const answer = readAnswer(reply, 'records')
    if (answer instanceof ToolFailure) return answer
    if (!Array.isArray(answer.records)) return unusable(`"records" is ${shown(answer.records)}, not a list`)
    const fields = listOf(operand)
    const rows: Row[] = []
    for (const record of answer.records) {
      const row = readRow(record, fields)
      if (row instanceof ToolFailure) return row
      if (row.some(Boolean)) rows.push(row)
    }
    if (rows.length === 0) return {}
    const toObject = (row: Row): object => Object.fromEntries(fields.map((field, index) => [field, row[index]]))
    const toTsv = (row: Row): string => row.map((value) => value?.replace(/[\t\r\n]+/g, ' ')).join('\t')
    const stdout = options.has('json') ? JSON.stringify(rows.map(toObject), null, 2) : rows.map(toTsv).join('\n')
    return { matches: texts, stdout: `${stdout}\n` }
  },

  conclude: ({ options }, counts) => (options.has('json') && !counts.some(Boolean) ? '[]\n' : ''),
}
