import { platform } from '../index.ts'
import type { OpenStubChannel } from './channel.ts'
import { openPosixChannel } from './posix.ts'
import { openWindowsChannel } from './windows.ts'

export const openStubChannel: OpenStubChannel = platform.isUnix ? openPosixChannel : openWindowsChannel
