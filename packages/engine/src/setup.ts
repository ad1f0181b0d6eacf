import { messageOf, ScriptError } from '@testscript/runtime/errors'
import {
  type Condition,
  type Extensions,
  type ScriptCommand,
  type SetupHook,
  userFrames,
} from '@testscript/runtime/script'
import { didYouMean } from '@testscript/runtime/text'

/** What a `setup` module adds to every script. */
export interface Setup {
  /** Runs before the first line of each `.txtar` script and `.sh` test, under its time limit. */
  setup?: SetupHook
  /** Commands by name. They are looked up before registered programs and built-ins. */
  commands?: Record<string, ScriptCommand>
  /** Conditions by name, for `[name]`. They override the `conditions` option and the built-in ones. */
  conditions?: Record<string, Condition>
}

/**
 * Types the default export of the module that the `setup` option names.
 *
 * @example
 * export default defineSetup({
 *   commands: { shout: (script, args) => { script.stdout = args.join(' ').toUpperCase() + '\n' } },
 * })
 */
export function defineSetup(setup: Setup): Setup {
  return setup
}

const KEYS = ['setup', 'commands', 'conditions']

/** Checks what a `setup` module exports, since plain JavaScript gets no help from the types. */
export function readSetupModule(module: unknown, file: string): Setup {
  const refuse = (message: string): never => {
    throw new ScriptError('setup', `the setup module ${message}`, { frames: [{ file, line: 1 }] })
  }
  const setup = (module as { default?: unknown }).default
  if (typeof setup !== 'object' || setup === null)
    return refuse('must default-export defineSetup({ setup, commands, conditions })')
  const unknown = Object.keys(setup).find((key) => !KEYS.includes(key))
  if (unknown) refuse(`has an unknown key "${unknown}"${didYouMean(unknown, KEYS)}`)
  const { setup: hook, commands = {}, conditions = {} } = setup as Setup
  if (hook !== undefined && typeof hook !== 'function') refuse('has a "setup" that is not a function')
  for (const [name, command] of Object.entries(commands)) {
    if (typeof command !== 'function') refuse(`has a command "${name}" that is not a function`)
  }
  for (const [name, value] of Object.entries(conditions)) {
    if (typeof value !== 'boolean' && typeof value !== 'function')
      refuse(`has a condition "${name}" that is neither a boolean nor a function`)
  }
  return setup
}

/** Checks the module that `importing` gives. If its top level throws, the failure names it, and the line. */
export async function loadSetupModule(importing: Promise<unknown>, file: string): Promise<Setup> {
  const module = await importing.catch((error: unknown) => {
    const frames = userFrames(error)
    throw new ScriptError('setup', `the setup module failed to load: ${messageOf(error)}`, {
      frames: frames.length > 0 ? frames : [{ file, line: 1 }],
    })
  })
  return readSetupModule(module, file)
}

/** Hooks run in order; of two commands or conditions with one name, the later wins. */
export function combineSetups(setups: Setup[]): Extensions {
  return {
    hooks: setups.flatMap(({ setup }) => setup ?? []),
    commands: new Map(setups.flatMap(({ commands }) => Object.entries(commands ?? {}))),
    conditions: new Map(setups.flatMap(({ conditions }) => Object.entries(conditions ?? {}))),
  }
}
