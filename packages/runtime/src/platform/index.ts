import type { Platform } from './interface.ts'
import { linux } from './linux/index.ts'
import { macos } from './macos/index.ts'
import { windows } from './windows/index.ts'

export type { Launch, OutputStream, Pipes, ProcessSummary, Supervisor, Tracker } from './interface.ts'

/** The BSDs and other kinds of Unix have no /proc either, so they are treated as macOS is. */
export const platform: Platform = process.platform === 'win32' ? windows : process.platform === 'linux' ? linux : macos
