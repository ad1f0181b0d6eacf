import type { ToolResult } from './result.ts'

export interface Usage {
  name: string
  /** What the first argument is called, such as `CLAIM`. */
  operand: string
  summary: string
  /** Switches, by their long names. */
  options: Record<string, { short: string; help: string }>
  example: string
  /** What is wrong with the first argument, if anything. */
  whyInvalid?: (operand: string) => string | undefined
  /** For a job that cannot be done in chunks, the most bytes that it takes. Without this, the tool gets lines. */
  wholeTextLimit?: number
}

/** A command line that was understood. */
export interface ToolRequest {
  operand: string
  options: ReadonlySet<string>
  /** At least one. `-` is standard input. */
  files: string[]
}

/** A line without its LF, or the whole of a file. */
export interface Piece {
  /** An index into the request's files. */
  file: number
  line: number
  bytes: Buffer
}

/** What one answer comes to. */
export interface ToolOutput {
  stdout?: Buffer | string
  stderr?: string
  /** The pieces that count as a match. */
  matches?: Piece[]
}

/** A tool is these pure parts. `main` does the reading, the asking and the writing. */
export interface Tool {
  usage: Usage
  prompt: (request: ToolRequest, pieces: Piece[]) => string
  process: (reply: string, request: ToolRequest, pieces: Piece[]) => ToolResult<ToolOutput>
  /** For a tool that can find no match: its last output, given the number of matches in each file. */
  conclude?: (request: ToolRequest, counts: number[]) => string
}

export function displayName(file: string | undefined): string {
  return file === undefined || file === '-' ? '(standard input)' : file
}

/** Lines as output, each after its prefix and otherwise byte for byte as it came. */
export function prefixLines(lines: Piece[], prefixOf: (piece: Piece, index: number) => string): Buffer {
  const end = Buffer.from('\n')
  return Buffer.concat(lines.flatMap((piece, index) => [Buffer.from(prefixOf(piece, index)), piece.bytes, end]))
}
