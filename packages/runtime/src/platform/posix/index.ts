import fs from 'node:fs'
import path from 'node:path'
import { signalProcess, spawnDetached } from '../../process/spawn.ts'
import type { Platform } from '../interface.ts'
import { findProgram, whyUnstartable } from './lookup.ts'

type Particular = 'hasFifos' | 'temporaryFolder' | 'writeLauncher' | 'supervise' | 'loadPty' | 'listProcesses'

/** What Linux and macOS have in common. */
export const posix: Omit<Platform, Particular> = {
  name: process.platform === 'sunos' ? 'solaris' : process.platform,
  isUnix: true,
  nullDevice: '/dev/null',
  busyFiles: { wait: 0, reason: 'something is still mounted there' },
  canSymlink: () => true,
  symlink: (target, link) => fs.symlinkSync(target, link),
  replacePath: (text, file, name) => text.replaceAll(file, () => name),
  socketAddress: (directory, name) => path.join(directory, name),
  variableKey: (name) => name,
  synonymsOf: () => [],
  systemVariables: () => ({}),
  executableSuffix: '',
  programName: (file) => file,
  isPath: (name) => name.includes('/'),
  findProgram,
  whyUnstartable,
  shellCommand: (line) => ['/bin/sh', '-c', line],
  interrupt: 'SIGINT',
  spawn: spawnDetached,
  signal: signalProcess,
}
