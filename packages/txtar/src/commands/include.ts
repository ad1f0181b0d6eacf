import { ONLY_KNOWN_PATHS } from '../includes.ts'
import type { Builtins } from './builtin.ts'

export const includeCommands: Builtins = {
  include: {
    usage: 'file',
    summary:
      'Unpacks the sections of another script and runs its lines here, for [shared set-up](txtar.md#shared-set-up). ' +
      'The path is relative to this file, or starts with `$PROJECT_ROOT`.',
    example: 'include shared.txtar\nexists config.json',
    arity: [1, 1],
    run(script, [file = '']) {
      if (!script.mayInclude(file)) script.usage(ONLY_KNOWN_PATHS)
      return script.include(file)
    },
  },
}
