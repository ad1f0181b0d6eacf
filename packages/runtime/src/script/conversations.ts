import { PassThrough } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { ScriptError } from '../errors.ts'
import { describeEnding } from '../process/job.ts'
import { quote } from '../report/excerpt.ts'
import type { Search } from '../terminal/search.ts'
import type { DialogueHost } from '../terminal/terminals.ts'
import type { BackgroundJob } from './background.ts'
import type { JobNaming } from './dialogue-api.ts'

type StreamName = 'stdout' | 'stderr'

interface Conversation {
  entry: BackgroundJob
  input: PassThrough
  /** How many bytes of each stream `expect` has taken. */
  taken: Record<StreamName, number>
  isOver: boolean
}

const EMPTY = Buffer.alloc(0)

/** The jobs of one script whose standard input stays open, to be written in turns. */
export class Conversations {
  readonly #host: DialogueHost
  readonly #opened: Conversation[] = []
  #focused: Conversation | undefined

  constructor(host: DialogueHost) {
    this.#host = host
  }

  async open(program: string, args: string[], naming: JobNaming): Promise<void> {
    const { run, background, pendingInput } = this.#host
    const input = new PassThrough()
    if (pendingInput) input.write(pendingInput)
    const entry = await this.#host.startJob(program, args, naming, { input })
    const conversation: Conversation = { entry, input, taken: { stdout: 0, stderr: 0 }, isOver: false }
    this.#focused = conversation
    this.#opened.push(conversation)
    entry.closeInput = () => void input.end()
    void entry.job.done.then(() => (conversation.isOver = true))
    run.defer(() => background.checkUnawaited(entry))
  }

  /** Makes this job the current one. Returns whether its input was kept open. */
  focus(entry: BackgroundJob): boolean {
    const conversation = this.#opened.find((each) => each.entry === entry)
    this.#focused = conversation ?? this.#focused
    return conversation !== undefined
  }

  #require(command: string): Conversation {
    if (this.#focused) return this.#focused
    throw new ScriptError('broken', `${command} needs a job with open input; start the program with "pipe"`)
  }

  send(data: string | Uint8Array): void {
    const { entry, input } = this.#require('send')
    const { job, words } = entry
    if (input.writableEnded) throw new ScriptError('broken', `cannot send: the input of ${words[0]} is closed`)
    if (job.ending) throw new ScriptError('failed', `cannot send: ${words[0]} ${describeEnding(job.ending)}`)
    input.write(data)
  }

  close(): void {
    this.#require('eof').input.end()
  }

  /** Waits until what has not been taken from `stream` matches. It takes that, to the end of the match, as the script's output. */
  async expect({ written, find }: Search, stream: StreamName): Promise<Buffer> {
    const conversation = this.#require('expect')
    const { entry, taken } = conversation
    const { scope } = this.#host.run
    const output = entry.job[stream]
    for (let searched = -1, pause = 1; ; pause = Math.min(pause * 1.5, 25)) {
      const { isOver } = conversation
      if (output.length > searched) {
        const bytes = output.bytes().subarray(taken[stream])
        searched = taken[stream] + bytes.length
        const text = bytes.toString()
        const search = (): IteratorResult<[number, number]> => find(text)[Symbol.iterator]().next()
        const { done, value } = bytes.length < 16 * 1024 ? search() : scope.compute(search)
        if (!done) {
          const answer = bytes.subarray(0, byteOffset(bytes, text.slice(0, value[1])))
          taken[stream] += answer.length
          this.#host.run.log.block(stream, answer)
          this.#host.setOutput(stream === 'stdout' ? answer : EMPTY, stream === 'stderr' ? answer : EMPTY)
          return answer
        }
      }
      if (isOver && entry.job.ending)
        throw new ScriptError(
          'unmet',
          `no match for ${quote(written)} in new ${stream}, and ${entry.words[0]} ${describeEnding(entry.job.ending)}`,
        )
      await sleep(pause, undefined, { signal: scope.signal })
    }
  }
}

/** How many of `bytes` decode to `prefix`. A byte that is not UTF-8 decodes to a character of three. */
function byteOffset(bytes: Buffer, prefix: string): number {
  let end = Math.min(Buffer.byteLength(prefix), bytes.length)
  for (let excess; (excess = bytes.toString('utf8', 0, end).length - prefix.length) > 0;) end -= excess
  return end
}
