import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import net from 'node:net'
import { getSystemErrorMap } from 'node:util'
import { bomLength } from '@testscript/runtime/format'
import { platform } from '@testscript/runtime/process'
import { CHUNK_BYTES, CHUNK_LINES, TEXT_LIMIT } from './limits.ts'
import { ToolFailure, type ToolResult } from './result.ts'
import { displayName, type Piece } from './tool.ts'

const STANDARD_INPUT = ['-', '/dev/stdin']

/**
 * After a plain stat of a pipe, Node's `realpathSync` stops following links, and the next `import()` cannot find its
 * way through pnpm's node_modules. Stats with big integers avoid the bug: https://github.com/nodejs/node/issues/51142
 */
const BIGINT_STATS = { bigint: true } as const

export function systemFailure(subject: string, error: unknown): ToolFailure {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return new ToolFailure('usage', `${subject}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`)
}

/** Looks at every file before the first is read, so that a typo in the last name costs no call to the model. */
export function whyUnreadable(files: string[]): ToolFailure | undefined {
  for (const file of files) {
    try {
      const isStdin = STANDARD_INPUT.includes(file)
      if ((isStdin ? fs.fstatSync(0, BIGINT_STATS) : fs.statSync(file, BIGINT_STATS)).isDirectory())
        return new ToolFailure('usage', `${displayName(file)}: is a directory`)
      if (!isStdin) fs.accessSync(file, fs.constants.R_OK)
    } catch (error) {
      return systemFailure(displayName(file), error)
    }
  }
  return undefined
}

function open(file: string): AsyncIterable<Buffer> | Buffer[] {
  if (STANDARD_INPUT.includes(file)) return process.stdin.readableEnded ? [] : process.stdin
  if (!platform.hasFifos || !fs.statSync(file, BIGINT_STATS).isFIFO()) return fs.createReadStream(file)
  // Node cannot exit while one of its threads waits on a FIFO.
  const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
  return new net.Socket({ fd, readable: true, writable: false })
}

export function withoutBom(bytes: Buffer): Buffer {
  return bytes.subarray(bomLength(bytes))
}

export function tooLong(what: string, limit: number): ToolFailure {
  return new ToolFailure('model', `${what} is over the limit of ${limit / 1024} KiB, and was not sent to the model`)
}

function notText(what: string): ToolFailure {
  return new ToolFailure('usage', `${what} is not UTF-8 text: it is binary, or in another encoding such as UTF-16`)
}

export function whyNotText(what: string, bytes: Buffer): ToolFailure | undefined {
  return bytes.includes(0) || !isUtf8(bytes) ? notText(what) : undefined
}

export function isBlank(bytes: Buffer): boolean {
  return bytes.toString().trim() === ''
}

/** Splits at LF. A line that has grown past the limit comes unfinished, for the caller to refuse. */
export async function* streamLines(source: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer[]> {
  let rest: Buffer = Buffer.alloc(0)
  for await (const block of source) {
    const bytes = Buffer.concat([rest, block])
    const lines: Buffer[] = []
    let start = 0
    for (let end = bytes.indexOf(10, rest.length); end >= 0; end = bytes.indexOf(10, start)) {
      lines.push(bytes.subarray(start, end))
      start = end + 1
    }
    rest = bytes.subarray(start)
    yield lines
    if (rest.length > TEXT_LIMIT) break
  }
  if (withoutBom(rest).length > 0) yield [rest]
}

/** The lines of all the files in bounded chunks, read no further ahead than they are asked for. */
export async function* readChunks(files: string[]): AsyncGenerator<ToolResult<Piece[]>> {
  let chunk: Piece[] = []
  let size = 0
  for (const [file, name] of files.entries()) {
    let line = 0
    try {
      for await (const lines of streamLines(open(name))) {
        for (const bytes of lines) {
          line++
          // Other bytes that are not UTF-8 do no harm, since lines are printed from the input.
          if (bytes.includes(0)) return yield notText(`${displayName(name)}: line ${line}`)
          if (bytes.length > TEXT_LIMIT) return yield tooLong(`${displayName(name)}: line ${line}`, TEXT_LIMIT)
          chunk.push({ file, line, bytes: line === 1 ? withoutBom(bytes) : bytes })
          size += bytes.length
          if (chunk.length < CHUNK_LINES && size < CHUNK_BYTES) continue
          yield chunk
          chunk = []
          size = 0
        }
      }
    } catch (error) {
      return yield systemFailure(displayName(name), error)
    }
  }
  if (chunk.length > 0) yield chunk
}

/** All the files as one chunk, with a piece for each; or no chunk, if they hold nothing but white space. */
export async function* readWhole(files: string[], limit: number): AsyncGenerator<ToolResult<Piece[]>> {
  const pieces: Piece[] = []
  let size = 0
  for (const [file, name] of files.entries()) {
    const blocks: Buffer[] = []
    try {
      for await (const block of open(name)) {
        size += block.length
        if (size > limit) return yield tooLong('the input', limit)
        blocks.push(block)
      }
    } catch (error) {
      return yield systemFailure(displayName(name), error)
    }
    const bytes = withoutBom(Buffer.concat(blocks))
    const refusal = whyNotText(displayName(name), bytes)
    if (refusal) return yield refusal
    pieces.push({ file, line: 1, bytes })
  }
  if (!pieces.every(({ bytes }) => isBlank(bytes))) yield pieces
}
