import { EventEmitter } from 'node:events'
import type { OutputStream } from '../platform/index.ts'

/**
 * What Node writes to standard error while it is debugged. No flag silences all of it. Each message is one write, so it
 * arrives whole, except that a terminal may hand over the line end separately.
 */
const MESSAGE = new RegExp(
  `(?:${[
    'Debugger attached\\.',
    'Waiting for the debugger to disconnect\\.\\.\\.',
    'Debugger (?:listening|ending) on ws://\\S+',
    'For help, see: https://nodejs\\.org/\\S*(?:inspector|debugging)\\S*',
    'Starting inspector on \\S+ failed: [a-z ]+',
  ].join('|')})(\\r?\\n|$)`,
  'g',
)

/** Gives a function that passes one stream's chunks on to `write`, less the debugger's messages. */
export function withoutDebuggerMessages(write: (chunk: Buffer) => void): (chunk: Buffer) => void {
  let awaitsLineEnd = false
  return (chunk) => {
    const text = chunk.toString('latin1').replace(awaitsLineEnd ? /^\r?\n/ : /^/, '')
    awaitsLineEnd = false
    const rest = text.replace(MESSAGE, (_, lineEnd: string) => {
      awaitsLineEnd = lineEnd === ''
      return ''
    })
    if (rest !== '') write(Buffer.from(rest, 'latin1'))
  }
}

export function streamWithoutDebuggerMessages(stream: OutputStream): OutputStream {
  const filtered = new EventEmitter()
  stream.on(
    'data',
    withoutDebuggerMessages((chunk) => filtered.emit('data', chunk)),
  )
  stream.on('close', () => filtered.emit('close'))
  stream.on('error', () => {})
  return Object.assign(filtered, { catchUp: () => stream.catchUp?.(), destroy: () => stream.destroy() })
}
