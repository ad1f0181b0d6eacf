import { ScriptError } from '../errors.ts'
import type { FolderOptions, Script } from './api.ts'
import { callUserCode } from './user-code.ts'
import { ScriptWorld } from './world.ts'

/** A running script of any format, with all that hooks and custom commands can do to it. */
export class ScriptState extends ScriptWorld implements Script {
  async runHooks(): Promise<void> {
    try {
      for (const hook of this.run.host.extensions.hooks) await callUserCode(this.run, 'setup', () => hook(this))
    } catch (error) {
      // XFAIL is about the script, which has not begun yet.
      if (error instanceof ScriptError && error.kind !== 'setup' && error.kind !== 'timeout') error.kind = 'broken'
      throw error
    }
  }

  cmpdir(directory: string, want: string, { exclude = [], match }: FolderOptions = {}): Promise<void> {
    return this.callBuiltin('cmpdir', [...(match ? ['-match'] : []), ...excluding(exclude), directory, want])
  }

  async tree(directory = '.', { exclude = [] }: FolderOptions = {}): Promise<string[]> {
    await this.callBuiltin('tree', [...excluding(exclude), directory])
    return this.stdout.split('\n').slice(0, -1)
  }

  include(file: string): Promise<void> {
    return this.callBuiltin('include', [file])
  }

  /** Runs a command of the script language, in a format that has one. */
  protected callBuiltin(name: string, _args: string[]): Promise<void> {
    return this.usage(`${name} works only in .txtar scripts`)
  }
}

function excluding(globs: string[]): string[] {
  return globs.map((glob) => `-exclude=${glob}`)
}
