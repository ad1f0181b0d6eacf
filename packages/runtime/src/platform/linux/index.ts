import fs from 'node:fs'
import os from 'node:os'
import type { Platform } from '../interface.ts'
import { posix } from '../posix/index.ts'
import { launcherWriter } from '../posix/launchers.ts'
import { loadPty } from '../posix/pty.ts'
import { activityProbe } from './activity.ts'
import { listProcesses } from './process-table.ts'
import { supervise } from './processes.ts'

export const linux: Platform = {
  ...posix,
  hasFifos: true,
  temporaryFolder: () => fs.realpathSync(os.tmpdir()),
  writeLauncher: launcherWriter((launcher, line) => fs.writeFileSync(launcher, `#!/bin/sh\n${line}`, { mode: 0o555 })),
  supervise,
  loadPty: () => loadPty(activityProbe),
  listProcesses,
}
