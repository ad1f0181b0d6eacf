import type { ProcessSummary } from '../interface.ts'
import { is32Bit, ntdll } from './system.ts'

const SYSTEM_PROCESS_INFORMATION = 5
const STATUS_INFO_LENGTH_MISMATCH = 0xc0000004 | 0
/** Offsets in SYSTEM_PROCESS_INFORMATION, and in each SYSTEM_THREAD_INFORMATION that follows it. */
const AT = is32Bit
  ? { threadCount: 4, created: 32, pid: 68, parent: 72, threads: 184, threadSize: 64, state: 52 }
  : { threadCount: 4, created: 32, pid: 80, parent: 88, threads: 256, threadSize: 80, state: 68 }
/** Ready, running, standby and deferred ready. */
const WANTS_PROCESSOR = new Set([1, 2, 3, 7])

export interface WindowsProcess extends ProcessSummary {
  /** In units of 100 ns since 1601. */
  created: bigint
}

let buffer: Buffer | undefined

/** A process keeps the id of its parent after that has ended, when another process may have been given the id. */
export function listProcesses(): WindowsProcess[] {
  buffer ??= Buffer.alloc(512 * 1024)
  const status = ntdll('NtQuerySystemInformation', SYSTEM_PROCESS_INFORMATION, buffer, buffer.length, 0)
  if (status === STATUS_INFO_LENGTH_MISMATCH) {
    buffer = Buffer.alloc(buffer.length * 2)
    return listProcesses()
  }
  const processes: WindowsProcess[] = []
  for (let entry = buffer, hasMore = status >= 0; hasMore; entry = entry.subarray(entry.readUInt32LE(0))) {
    hasMore = entry.readUInt32LE(0) !== 0
    let isRunning = false
    for (let thread = entry.readUInt32LE(AT.threadCount); thread-- > 0 && !isRunning;)
      isRunning = WANTS_PROCESSOR.has(entry.readUInt32LE(AT.threads + thread * AT.threadSize + AT.state))
    const pid = entry.readUInt32LE(AT.pid)
    const parent = entry.readUInt32LE(AT.parent)
    processes.push({ pid, parent, session: pid, isRunning, created: entry.readBigInt64LE(AT.created) })
  }
  return processes
}
