const VARIABLE = 'NODE_V8_COVERAGE'
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/**
 * Node has read its coverage variable by now, so the program need not see it. Gives the variables that the program's own
 * threads and Node scripts need, to be counted too.
 */
export function startCounting(): Record<string, string> {
  const directory = process.env[VARIABLE]
  if (!directory) return {}
  delete process.env[VARIABLE]
  // A listener cannot run while the program computes, and would make it deaf. So none is added before it first waits.
  if (process.getBuiltinModule('worker_threads').isMainThread) setImmediate(writeOnSignals).unref()
  return { [VARIABLE]: directory }
}

/** Node writes no coverage when a signal kills it, but does before it kills itself. */
function writeOnSignals(): void {
  const kill = process.kill.bind(process)
  const onSignal = (signal: NodeJS.Signals): void => {
    if (process.listenerCount(signal) === 0) kill(process.pid, signal)
    else setImmediate(() => listen(signal)).unref()
  }
  // It is gone before the program's own listeners run, since some count their rivals.
  const listen = (signal: NodeJS.Signals): unknown => process.prependOnceListener(signal, onSignal)
  SIGNALS.forEach(listen)
  process.kill = (pid, signal = 'SIGTERM') => {
    if (pid === process.pid) process.off(String(signal), onSignal)
    return kill(pid, signal)
  }
}
