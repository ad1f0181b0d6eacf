import path from 'node:path'
import type { Platform } from '../interface.ts'

/** What Linux and macOS have in common. */
export const posix: Omit<Platform, 'hasFifos' | 'writeLauncher'> = {
  name: process.platform === 'sunos' ? 'solaris' : process.platform,
  isUnix: true,
  nullDevice: '/dev/null',
  executableSuffix: '',
  variableKey: (name) => name,
  socketAddress: (directory, name) => path.join(directory, name),
}
