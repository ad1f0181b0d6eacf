import type { Builtin } from './builtin.ts'
import { compareCommands } from './compare.ts'
import { controlCommands } from './control.ts'
import { conversationCommands } from './conversation.ts'
import { environmentCommands } from './environment.ts'
import { fileCommands } from './files.ts'
import { httpCommands } from './http.ts'
import { stubCommands } from './stubs.ts'
import { folderCommands } from './folders.ts'
import { includeCommands } from './include.ts'
import { processCommands } from './processes.ts'
import { searchCommands } from './search.ts'
import { serverCommands } from './servers.ts'
import { terminalCommands } from './terminal.ts'
import { tierCommands } from './tiers.ts'

/** The one table of built-in commands. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    ...processCommands,
    ...searchCommands,
    ...compareCommands,
    ...folderCommands,
    ...tierCommands,
    ...fileCommands,
    ...serverCommands,
    ...stubCommands,
    ...httpCommands,
    ...environmentCommands,
    ...terminalCommands,
    ...conversationCommands,
    ...controlCommands,
    ...includeCommands,
  }),
)
