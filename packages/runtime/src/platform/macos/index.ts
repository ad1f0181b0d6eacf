import fs from 'node:fs'
import os from 'node:os'
import type { Platform } from '../interface.ts'
import { posix } from '../posix/index.ts'
import { loadPty } from '../posix/pty.ts'
import { writeLauncher } from './launchers.ts'
import { listProcesses } from './process-table.ts'
import { supervise } from './processes.ts'

/** A socket's path holds 104 bytes, and programs such as tsx make theirs in a script's `TMPDIR`. */
function temporaryFolder(): string {
  const given = fs.realpathSync(os.tmpdir())
  // The one that macOS gives each user takes 56 bytes. Any other is somebody's choice.
  if (!/\/var\/folders\/[^/]+\/[^/]+\/T$/.test(given)) return given
  try {
    // A sandbox may refuse it, which only trying will show.
    fs.rmdirSync(fs.mkdtempSync('/tmp/testscript-'))
    return fs.realpathSync('/tmp')
  } catch {
    return given
  }
}

export const macos: Platform = {
  ...posix,
  hasFifos: false,
  temporaryFolder,
  writeLauncher,
  supervise,
  loadPty: () => loadPty(),
  listProcesses,
}
