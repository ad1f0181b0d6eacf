import type * as NodePty from '@lydell/node-pty'
import type { Ending } from '../../process/spawn.ts'
import { definedVariables, loadPtyLibrary, type OpenPty } from '../pty.ts'
import { commandLine, nativeCommand } from './command-line.ts'
import { unlessKilled } from './processes.ts'

/** What node-pty has on Windows, beyond its declared types. */
interface ConPty extends NodePty.IPty {
  _agent: { inSocket: { on: (event: 'error', listener: () => void) => unknown; destroy: () => void }; kill: () => void }
}

/** A console tells nothing of what its programs are waiting for, so keys are paced by the output alone. */
export async function loadPty(): Promise<OpenPty> {
  const library = await loadPtyLibrary('term')
  return ({ file, args, cwd, env }, { columns, rows }, onOutput) => {
    const [program, ...words] = nativeCommand(file, args)
    // Given a list, the library would leave a word that starts and ends with a double quote unquoted.
    const pty = library.spawn(program, commandLine(words), {
      cwd,
      env: definedVariables(env),
      cols: columns,
      rows,
    }) as ConPty
    const { pid, _agent: agent } = pty
    // A write after the exit would be an uncaught error: https://github.com/microsoft/node-pty/issues/976
    agent.inSocket.on('error', () => {})
    pty.onData((text) => onOutput(Buffer.from(text)))
    const ended = new Promise<Ending>((resolve) =>
      pty.onExit(({ exitCode }) => {
        // Only `kill` frees the console and its thread. It would also kill processes by id, which our job object has done.
        Object.assign(agent, { _getConsoleProcessList: async () => [] }).kill()
        agent.inSocket.destroy()
        resolve(unlessKilled(pid, { code: exitCode >>> 0 }))
      }),
    )
    const unlessEnded = (call: () => void): void => {
      try {
        call()
      } catch {
        // The library reports an exit a second late, and refuses calls in between.
      }
    }
    return {
      pid,
      ended,
      write(bytes) {
        unlessEnded(() => pty.write(Buffer.from(bytes).toString()))
        return bytes.length
      },
      resize: (size) => unlessEnded(() => pty.resize(size.columns, size.rows)),
      flush: () => {},
      hasUnreadInput: async () => undefined,
      isRaw: () => undefined,
      activity: () => undefined,
    }
  }
}
