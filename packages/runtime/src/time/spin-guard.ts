import { clearInterval, setInterval } from 'node:timers'
import vm from 'node:vm'
import type { Worker } from 'node:worker_threads'
import { codeOf } from '../errors.ts'
import { chargeContinuations } from './continuations.ts'
import type { Deadline } from './deadline.ts'

// A timer cannot fire while the user's code loops without yielding. Two guards cover that: `node:vm` interrupts a loop
// that comes before the first `await`, and a thread ends the worker for one that comes later, which nothing can interrupt.

/** Code that runs after its deadline, as a clean-up does, still gets this long. */
const LEAST_MS = 500
const HEARTBEAT_MS = 250

/**
 * It waits in two steps, so that a process that was suspended has time to show that it is well. A worker that loops would
 * also never hear that Vitest has died, so the thread looks for that too.
 */
const WATCHER = `
const { parentPort, workerData: vitest } = require('node:worker_threads')
if (vitest) setInterval(() => process.ppid === vitest || process.kill(process.pid, 'SIGKILL'), 500)
let timer
parentPort.on('message', ({ wait, message }) => {
  clearTimeout(timer)
  if (wait < 2 ** 31) timer = setTimeout(() => (timer = setTimeout(end, 700, message)), wait)
})
function end(message) {
  require('node:fs').writeSync(2, message)
  process.kill(process.pid, 'SIGKILL')
}`

interface Call {
  deadline: Deadline
  /** Where in which script it was made. */
  label: string
}

const pending = new Set<Call>()
let watcher: Worker | undefined
let heartbeat: NodeJS.Timeout | undefined
let caller: { script: vm.Script; context: vm.Context } | undefined

function allowance(deadline: Deadline): number {
  return Math.max(deadline.remaining, LEAST_MS)
}

/** Tells the thread how long this one may now stay silent. */
function beat(): void {
  const calls = [...pending]
  const wait = calls.length === 0 ? Infinity : Math.max(...calls.map(({ deadline }) => allowance(deadline)))
  const suspects = calls.map(({ label }) => label).join(' or ')
  const message = `${suspects} timed out in a loop that never yields, so its process is being ended\n`
  watcher?.postMessage({ wait, message })
  if (calls.length > 0) heartbeat ??= setInterval(beat, HEARTBEAT_MS).unref()
  else {
    clearInterval(heartbeat)
    heartbeat = undefined
  }
}

/** Calls the user's code so that it cannot outlast `deadline`, even by never yielding. `signal` says that it has expired. */
export async function callGuarded<T>(
  work: () => T,
  deadline: Deadline,
  signal: AbortSignal,
  label: string,
): Promise<Awaited<T>> {
  if (!watcher) {
    const { Worker } = process.getBuiltinModule('node:worker_threads')
    watcher = new Worker(WATCHER, { eval: true, execArgv: [], env: {}, workerData: process.connected && process.ppid })
    watcher.unref()
  }
  if (deadline.limit === 0) return await chargeContinuations(deadline, () => deadline.monopolize(work))
  const call = { deadline, label }
  const release = (): void => {
    if (pending.delete(call)) beat()
  }
  pending.add(call)
  beat()
  signal.addEventListener('abort', release)
  try {
    return await chargeContinuations(deadline, () => callInterruptibly(work, deadline, signal))
  } finally {
    signal.removeEventListener('abort', release)
    release()
  }
}

/** Runs `work`, which does not yield, and breaks it off at the deadline. No other deadline counts its time. */
export function callInterruptibly<T>(work: () => T, deadline: Deadline, signal: AbortSignal): T {
  if (deadline.limit === 0) return deadline.monopolize(work)
  const { script, context } = (caller ??= { script: new vm.Script('work()'), context: vm.createContext() })
  context.work = work
  try {
    const timeout = Math.min(Math.ceil(allowance(deadline)) + 1, 2 ** 31)
    return deadline.monopolize(() => script.runInContext(context, { timeout, displayErrors: false }) as T)
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    deadline.expire()
    throw signal.reason ?? error
  } finally {
    context.work = undefined
  }
}
