import { passOn } from './children.ts'

// Runs in a Node program, by `node --require`, while coverage is being collected.

const { isMainThread, Worker } = process.getBuiltinModule('worker_threads')
const VARIABLE = 'NODE_V8_COVERAGE'
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Node has read the variable by now. Only this program's own threads and Node scripts get to see it again. */
function hideVariable(directory: string): void {
  let starting = 1
  const hide = (): void => {
    if (--starting === 0) delete process.env[VARIABLE]
  }
  hide()
  passOn({
    flag: `--require=${import.meta.filename}`,
    isNeededFor: (script) => /\.[cm]?[jt]sx?$/.test(script) || script === process.argv[1],
    around(start) {
      starting++
      process.env[VARIABLE] = directory
      let started: unknown
      try {
        return (started = start())
      } finally {
        // A thread looks at the process's variables as it starts up.
        if (started instanceof Worker) started.once('online', hide)
        else hide()
      }
    },
  })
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

const directory = process.env[VARIABLE]
if (directory) {
  hideVariable(directory)
  if (isMainThread) writeOnSignals()
}
