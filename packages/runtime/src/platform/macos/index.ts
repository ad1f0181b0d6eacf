import type { Platform } from '../interface.ts'
import { posix } from '../posix/index.ts'
import { writeLauncher } from './launchers.ts'

export const macos: Platform = {
  ...posix,
  hasFifos: false,
  writeLauncher,
}
