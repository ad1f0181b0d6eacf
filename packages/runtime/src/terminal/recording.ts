import { platform } from '../platform/index.ts'
import type { ReadStream, WriteStream } from 'node:tty'
import type { Command, Ending } from '../process/spawn.ts'
import { Scope } from '../scope.ts'
import { decodeKeys } from './keys.ts'
import { DEFAULT_SIZE, type Size } from './size.ts'

/** A key with the screen on which it was pressed, or a change of size. */
export type RecordedStep = { key: string; screen: string } | { size: Size }

export interface Recording {
  size: Size
  steps: RecordedStep[]
  /** The last screen. */
  screen: string
  ending: Ending
}

/** Runs a program on the user's own terminal, and notes what they do. Lines that hold `directory` are kept whole. */
export async function recordDialogue(
  command: Command,
  directory: string,
  input: ReadStream,
  output: WriteStream,
): Promise<Recording> {
  const [openPty, { Terminal, onTerminal }] = await Promise.all([platform.loadPty(), import('./terminal.ts')])
  const currentSize = (): Size => (output.columns > 1 ? { columns: output.columns, rows: output.rows } : DEFAULT_SIZE)
  const size = currentSize()
  const scope = new Scope({ timeout: 0 })
  const steps: RecordedStep[] = []
  let terminal: InstanceType<typeof Terminal> | undefined
  const text = (): string => terminal?.text(directory) ?? ''
  const onInput = (keys: string): void => {
    const screen = text()
    for (const key of decodeKeys(keys)) steps.push({ key, screen })
    terminal?.write(keys)
  }
  const onResize = (): void => {
    steps.push({ size: currentSize() })
    terminal?.resizeNow(currentSize())
  }
  try {
    input.setRawMode(true).setEncoding('utf8').on('data', onInput)
    output.on('resize', onResize)
    const job = scope.start(command, {
      launch() {
        terminal = new Terminal(command.file, scope, size, (onOutput) =>
          openPty(
            onTerminal(command, () => false),
            size,
            onOutput,
          ),
        )
        terminal.onOutput = (bytes) => output.write(bytes)
        return terminal.asStarted()
      },
    })
    const ending = await job.done
    return { size, steps, screen: text(), ending }
  } finally {
    output.off('resize', onResize)
    input.off('data', onInput).setRawMode(false).pause()
    await scope.close()
  }
}
