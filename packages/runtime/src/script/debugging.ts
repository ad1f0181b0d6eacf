import type { Host } from '../case/host.ts'
import type { Command } from '../process/spawn.ts'

/** VS Code's debugger sets this, and puts a module in `NODE_OPTIONS` that attaches each Node process to it. */
const ATTACH_VARIABLE = 'VSCODE_INSPECTOR_OPTIONS'
const ATTACH_FLAGS = /--require[ =](?:"[^"]*bootloader[^"]*"|\S*bootloader\S*)|--inspect-publish-uid=\S+/g

/** The command, made ready for the debugger if the run has one. This is done at each start, so `env` cannot undo it. */
export function forDebugger(command: Command, { inherited, isDebugged }: Host): Command {
  const { env } = command
  const options = inherited[ATTACH_VARIABLE]
  // A `.sh` test inherits the variable from a terminal that attaches by itself, even if Vitest is not attached.
  if (!isDebugged) return env[ATTACH_VARIABLE] ? { ...command, isDebugged: true } : command
  if (!options) return { ...command, isDebugged }
  // The user's own flags for Node stay behind, as in any other run.
  const flags = inherited.NODE_OPTIONS?.match(ATTACH_FLAGS)?.filter((flag) => !env.NODE_OPTIONS?.includes(flag)) ?? []
  const NODE_OPTIONS = [...flags, env.NODE_OPTIONS].filter(Boolean).join(' ')
  return { ...command, isDebugged, env: { ...env, NODE_OPTIONS, [ATTACH_VARIABLE]: options } }
}
