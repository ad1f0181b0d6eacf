import fs from 'node:fs'
import { codeOf } from '../../errors.ts'
import type { Activity } from '../pty.ts'

// What a program's processes are doing, as Linux tells it in /proc. See proc(5).

type Call = 'read' | 'write' | 'poll' | 'ppoll' | 'select' | 'pselect' | 'epoll' | 'epoll2' | 'sleep' | 'clockSleep'

const GENERIC = { 63: 'read', 65: 'read', 64: 'write', 66: 'write', 73: 'ppoll', 72: 'pselect' } as const
const X64 = { 0: 'read', 19: 'read', 1: 'write', 20: 'write', 7: 'poll', 271: 'ppoll', 23: 'select' } as const
const CALLS: Record<string, Record<number, Call> | undefined> = {
  x64: { ...X64, 270: 'pselect', 232: 'epoll', 281: 'epoll', 441: 'epoll2', 35: 'sleep', 230: 'clockSleep' },
  arm64: { ...GENERIC, 22: 'epoll', 441: 'epoll2', 101: 'sleep', 115: 'clockSleep' },
}

/** V8 keeps a timer of eight seconds for its collector, which says nothing of the program. */
const DISTANT_MS = 5000
const READABLE = 1

type Wait = Partial<Omit<Activity, 'cpu'>>

interface Thread {
  /** Changes whenever it has run. */
  switches: string
  children: number[]
  wait: Wait
}

const scratch = Buffer.allocUnsafeSlow(16 * 1024)

/** The result lasts until the next call. */
function readBytes(file: string, length = scratch.length, position: number | null = null): Buffer {
  const fd = fs.openSync(file, 'r')
  try {
    return scratch.subarray(0, fs.readSync(fd, scratch, 0, Math.min(length, scratch.length), position))
  } finally {
    fs.closeSync(fd)
  }
}

const read = (file: string): string => readBytes(file).toString('latin1')

/** What a sleeping thread waits for, from the arguments of the system call that it is in. */
function waitOf(task: string, calls: Record<number, Call>, terminal: string, hasChildren: boolean): Wait {
  const [number = NaN, first = 0, second = 0, third = 0, fourth = 0, fifth = 0] = read(`${task}/syscall`)
    .split(' ')
    .map((word, index) => (index > 0 && word.length > 16 ? -1 : Number(word)))
  const targetOf = (fd: number): string =>
    fs.existsSync(`${task}/fd/${fd}`) ? fs.readlinkSync(`${task}/fd/${fd}`) : ''
  const isTerminal = (fd: number): boolean => [terminal, '/dev/tty'].includes(targetOf(fd))
  const memory = (address: number, length: number): Buffer =>
    address > 0 ? Buffer.from(readBytes(`${task}/mem`, length, address)) : Buffer.alloc(0)
  const milliseconds = (value: number): number => ((value | 0) < 0 ? Infinity : value | 0)
  const duration = (address: number, perMs = 1e6): number => {
    const time = memory(address, 16)
    return time.length < 16 ? Infinity : Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / perMs
  }
  const call = calls[number]
  switch (call) {
    case 'read':
      return { reads: isTerminal(first) ? 'yes' : 'no' }
    case 'write':
      return { isBusy: isTerminal(first) }
    case 'poll':
    case 'ppoll': {
      const list = memory(first, second * 8)
      const wanted = Array.from({ length: list.length / 8 }, (_, index) => index * 8)
      const reads = wanted.some((at) => list.readInt16LE(at + 4) & READABLE && isTerminal(list.readInt32LE(at)))
      return { reads: reads ? 'yes' : 'no', timer: call === 'poll' ? milliseconds(third) : duration(third) }
    }
    case 'select':
    case 'pselect': {
      const set = memory(second, Math.ceil(first / 8))
      const wanted = Array.from({ length: set.length * 8 }, (_, fd) => fd)
      const reads = wanted.some((fd) => ((set[fd >> 3] ?? 0) >> (fd & 7)) & 1 && isTerminal(fd))
      return { reads: reads ? 'yes' : 'no', timer: duration(fifth, call === 'select' ? 1e3 : 1e6) }
    }
    case 'epoll':
    case 'epoll2': {
      const timer = call === 'epoll' ? milliseconds(fourth) : duration(fourth)
      const entries = [...read(`${task}/fdinfo/${first}`).matchAll(/^tfd:\s*(\d+) events:\s*(\w+)/gm)]
      const targets = entries.flatMap(([, fd, events]) =>
        Number(`0x${events}`) & READABLE ? targetOf(Number(fd)) : [],
      )
      if (!targets.includes(terminal) && !targets.includes('/dev/tty')) return { timer }
      const mayWake = hasChildren || timer < DISTANT_MS || targets.some((target) => target.startsWith('socket:'))
      return { reads: mayWake ? 'perhaps' : 'yes', timer }
    }
    case 'sleep':
      return { timer: duration(first) }
    case 'clockSleep':
      // The flag says that this is a time on the monotonic clock, and not a duration.
      return { timer: duration(third) - (second & 1 ? Number(process.hrtime.bigint()) / 1e6 : 0) }
    default:
      return { isBusy: Number.isNaN(number) }
  }
}

/** Gives a function that tells what `root` and its descendants are doing, or nothing where the system will not say. */
export function activityProbe(root: number, terminal: string): () => Activity | undefined {
  const calls = CALLS[process.arch]
  if (!calls || !fs.existsSync(`/proc/self/task/${process.pid}/children`) || !fs.existsSync('/proc/self/syscall'))
    return () => undefined
  let known = new Map<string, Thread>()
  let cpu = 0

  /** Gives whether all threads but the first have slept since the last pass, or nothing if one is awake. */
  const pass = (): boolean | undefined => {
    const threads = new Map<string, Thread>()
    const pids = [root]
    let isSame = true
    cpu = 0
    for (const pid of pids) {
      const stat = read(`/proc/${pid}/stat`)
      const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
      cpu += fields.slice(10, 14).reduce((sum, ticks) => sum + Number(ticks) * 10, 0)
      if (state === 'Z' && pid !== root) continue
      if (state === 'R' || state === 'Z') return undefined
      for (const id of fs.readdirSync(`/proc/${pid}/task`)) {
        const task = `/proc/${pid}/task/${id}`
        const status = read(`${task}/status`)
        if (!/^State:\s+[STt]/m.test(status)) return undefined
        const switches = status.match(/ctxt_switches:.*/g)?.join() ?? ''
        let thread = known.get(task)
        if (thread?.switches !== switches) {
          const children = read(`${task}/children`).split(' ').filter(Boolean).map(Number)
          thread = { switches, children, wait: waitOf(task, calls, terminal, children.length > 0) }
          if (thread.wait.isBusy) return undefined
          isSame &&= threads.size === 0
        }
        threads.set(task, thread)
        pids.push(...thread.children)
      }
    }
    known = threads
    return isSame
  }

  return () => {
    const busy = (): Activity => ({ isBusy: true, reads: 'no', timer: Infinity, cpu })
    try {
      const first = pass()
      // A thread may wake one that has been looked at already, and go to sleep. Only a second pass can rule that out.
      if (!(first === false ? pass() : first)) return busy()
    } catch (error) {
      // A process has just ended, and what was known of its parent is out of date. Any other error is a refusal.
      known.clear()
      return ['ENOENT', 'ESRCH'].includes(codeOf(error) ?? '') ? busy() : undefined
    }
    const waits = [...known.values()].map(({ wait }) => wait)
    const reads = (['yes', 'perhaps'] as const).find((answer) => waits.some((wait) => wait.reads === answer)) ?? 'no'
    return { isBusy: false, reads, timer: Math.min(...waits.map(({ timer = Infinity }) => timer)), cpu }
  }
}
