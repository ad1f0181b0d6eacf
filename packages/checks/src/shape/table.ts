import { CsvError, parse } from 'csv-parse/sync'

const CSV_ERRORS: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: 'a quoted field is never closed',
  CSV_INVALID_CLOSING_QUOTE: 'text follows the closing quote of a field',
  INVALID_OPENING_QUOTE: 'a quote stands inside a field that is not quoted',
}

class Ragged extends Error {}

/** Every row must be as wide as `columns`, or as the first. CSV is that of RFC 4180; TSV has no quoting. */
export function findTableProblem(text: string, shape: 'csv' | 'tsv', columns: number | undefined): string | undefined {
  let width = columns
  /** Where the row that is being read starts. */
  let line = 1
  const checkRow = (row: string[]): null => {
    width ??= row.length
    if (row.length !== width) {
      const wanted = columns === undefined ? `line 1 has ${width}` : `-columns is ${width}`
      throw new Ragged(`${row.length} ${row.length === 1 ? 'column' : 'columns'}, but ${wanted}`)
    }
    line += row.join('').split('\n').length
    return null
  }
  try {
    parse(text, {
      ...(shape === 'tsv' && { delimiter: '\t', quote: false }),
      record_delimiter: ['\r\n', '\n'],
      relax_column_count: true,
      on_record: checkRow,
    })
    return undefined
  } catch (error) {
    if (error instanceof Ragged) return `line ${line}: ${error.message}`
    if (error instanceof CsvError) return `line ${line}: ${CSV_ERRORS[error.code] ?? error.message}`
    throw error
  }
}
