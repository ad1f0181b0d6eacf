import { Readable } from 'node:stream'
import { helpText, readArguments } from './arguments.ts'
import { readChunks, readWhole, systemFailure, whyUnreadable } from './input.ts'
import { MOST_AT_ONCE } from './limits.ts'
import { STATUS, ToolFailure, type ToolResult } from './result.ts'
import type { Piece, Tool, ToolOutput, ToolRequest } from './tool.ts'

// All that this module imports statically is light. The runtime loads with the first question.

/** The questions that one run of a tool puts to the model. */
class Questions {
  readonly #cancel = new AbortController()
  readonly #open = new Set<Promise<unknown>>()

  async ask(prompt: string): Promise<ToolResult<string>> {
    const { askModel, modelFromEnvironment } = await import('./model.ts')
    const { signal } = this.#cancel
    if (signal.aborted) return new ToolFailure('interrupted', 'interrupted')
    const model = modelFromEnvironment()
    if (model instanceof ToolFailure) return model
    const reply = askModel(model, prompt, signal)
    this.#open.add(reply)
    const result = await reply.finally(() => this.#open.delete(reply))
    if (!(result instanceof ToolFailure)) return result.text
    if (result.status !== STATUS.notInstalled || process.env.AI_COMMAND) return result
    return new ToolFailure(
      'notInstalled',
      `${result.message}; install Claude Code, or name another program in AI_COMMAND`,
    )
  }

  /** Settles once no model process is left. */
  async close(): Promise<void> {
    this.#cancel.abort()
    await Promise.allSettled(this.#open)
  }
}

/** Runs a tool as this process, and exits. */
export async function main(tool: Tool): Promise<never> {
  const questions = new Questions()
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(STATUS.interrupted))
  })
  // Each write learns of its own error.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  // Left to Node, an exception would exit with 1, which means "no match".
  const working = run(tool, questions).catch((error: unknown) => systemFailure('unexpected error', error))
  const result = await Promise.race([interrupted, working])
  await questions.close()
  if (result instanceof ToolFailure) await write(process.stderr, `${tool.usage.name}: ${result.message}\n`)
  // Standard input may still be open, and would keep the process alive.
  process.exit(result instanceof ToolFailure ? result.status : result)
}

async function run(tool: Tool, questions: Questions): Promise<ToolResult<number>> {
  const request = readArguments(tool.usage, process.argv.slice(2))
  if (request instanceof ToolFailure) return request
  if (request === 'help') return endWith(STATUS.success, await write(process.stdout, helpText(tool.usage)))
  const unreadable = whyUnreadable(request.files)
  if (unreadable) return unreadable

  const counts = request.files.map(() => 0)
  const status = (): number => (!tool.conclude || counts.some(Boolean) ? STATUS.success : STATUS.noMatch)
  for await (const output of findAll(tool, request, questions)) {
    if (output instanceof ToolFailure) return output
    for (const { file } of output.matches ?? []) counts[file] = (counts[file] ?? 0) + 1
    await write(process.stderr, output.stderr)
    const error = await write(process.stdout, output.stdout)
    if (error) return endWith(status(), error)
  }
  return endWith(status(), await write(process.stdout, tool.conclude?.(request, counts)))
}

/** The output for each chunk, in the order of the input, with a few questions under way at a time. */
function findAll(tool: Tool, request: ToolRequest, questions: Questions): AsyncIterable<ToolResult<ToolOutput>> {
  const limit = tool.usage.wholeTextLimit
  const chunks = limit === undefined ? readChunks(request.files) : readWhole(request.files, limit)
  const find = async (pieces: ToolResult<Piece[]>): Promise<ToolResult<ToolOutput>> => {
    if (pieces instanceof ToolFailure) return pieces
    const reply = await questions.ask(tool.prompt(request, pieces))
    return reply instanceof ToolFailure ? reply : tool.process(reply, request, pieces)
  }
  return Readable.from(chunks, { highWaterMark: 1 }).map(find, { concurrency: MOST_AT_ONCE })
}

type WriteError = NodeJS.ErrnoException | null | undefined

function write(stream: NodeJS.WriteStream, data: Buffer | string | undefined): Promise<WriteError> {
  return new Promise((resolve) => (data?.length ? stream.write(data, resolve) : resolve(undefined)))
}

/** A reader that has gone, as `head` does, is no error. */
function endWith(status: number, error: WriteError): ToolResult<number> {
  return !error || error.code === 'EPIPE' ? status : systemFailure('cannot write the output', error)
}
