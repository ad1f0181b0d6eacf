import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Platform } from '../interface.ts'
import { writeLauncher } from './launchers.ts'
import { canSymlink, symlink } from './links.ts'
import { findProgram, isPath, programName, whyUnstartable } from './lookup.ts'
import { replacePath } from './paths.ts'
import { listProcesses } from './process-table.ts'
import { signal, spawn, supervise } from './processes.ts'
import { loadPty } from './pty.ts'
import { synonymsOf, systemVariables } from './variables.ts'

/** cmd.exe does not read its command line as arguments are quoted, and Node knows how to hand it one. */
const RUN_IN_SHELL = `process.exitCode =
  require('node:child_process').spawnSync(process.argv[1], { shell: true, stdio: 'inherit' }).status ?? 127`

export const windows: Platform = {
  name: 'windows',
  isUnix: false,
  nullDevice: 'NUL',
  hasFifos: false,
  // A virus scanner opens new files, and a program's files stay open for a moment after it has ended.
  busyFiles: { wait: 10_000, reason: 'another program has it open' },
  canSymlink,
  symlink,
  replacePath,
  // Only the native call spells out a short name such as RUNNER~1, as programs do when they print a path.
  temporaryFolder: () => fs.realpathSync.native(os.tmpdir()),
  socketAddress: (directory, name) => `\\\\.\\pipe\\${path.join(directory, name).replaceAll(/[:\\]/g, '-')}`,
  variableKey: (name) => name.toUpperCase(),
  synonymsOf,
  systemVariables,
  executableSuffix: '.exe',
  programName,
  isPath,
  findProgram,
  whyUnstartable,
  shellCommand: (line) => [process.execPath, '--eval', RUN_IN_SHELL, '--', line],
  writeLauncher,
  interrupt: 'SIGKILL',
  spawn,
  signal,
  supervise,
  loadPty,
  listProcesses,
}
