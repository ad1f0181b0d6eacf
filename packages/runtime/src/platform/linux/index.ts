import fs from 'node:fs'
import type { Platform } from '../interface.ts'
import { posix } from '../posix/index.ts'
import { launcherWriter } from '../posix/launchers.ts'

export const linux: Platform = {
  ...posix,
  hasFifos: true,
  writeLauncher: launcherWriter((launcher, line) => fs.writeFileSync(launcher, `#!/bin/sh\n${line}`, { mode: 0o555 })),
}
