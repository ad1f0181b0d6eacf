import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'

export interface Size {
  columns: number
  rows: number
}

export const DEFAULT_SIZE: Size = { columns: 80, rows: 24 }

/** Reads a size such as `80x24`. */
export function readSize(text: string): Size {
  const [columns = 0, rows = 0] = /^(\d+)x(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (columns >= 2 && rows >= 1 && columns <= 1000 && rows <= 1000) return { columns, rows }
  throw new ScriptError('broken', `a size is COLSxROWS, from 2x1 to 1000x1000, not ${quote(text)}`)
}
