import path from 'node:path'
import type { Platform } from '../interface.ts'
import { writeLauncher } from './launchers.ts'

export const windows: Platform = {
  name: 'windows',
  isUnix: false,
  nullDevice: 'NUL',
  executableSuffix: '.exe',
  hasFifos: false,
  variableKey: (name) => name.toUpperCase(),
  socketAddress: (directory, name) => `\\\\.\\pipe\\${path.join(directory, name).replaceAll(/[:\\]/g, '-')}`,
  writeLauncher,
}
