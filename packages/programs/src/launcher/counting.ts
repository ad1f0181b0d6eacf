import { disk, path } from './builtins.ts'

const VARIABLE = 'NODE_V8_COVERAGE'

/**
 * Node has read its coverage variable by now, so the program need not see it. Gives the variables that the program's own
 * threads and Node scripts need, to be counted too.
 */
export function startCounting(): Record<string, string> {
  const directory = process.env[VARIABLE]
  if (!directory) return {}
  delete process.env[VARIABLE]
  if (process.getBuiltinModule('worker_threads').isMainThread) signalSelfOnRequest(directory)
  return { [VARIABLE]: directory }
}

/**
 * Node writes no coverage when a signal kills it, but does before it kills itself. A listener for a fatal signal would
 * keep that from stopping a program that is computing. So `Job.dismiss` asks by a signal that is otherwise ignored.
 * https://github.com/nodejs/node/issues/35212
 */
function signalSelfOnRequest(directory: string): void {
  const kill = process.kill.bind(process)
  const request = path.join(directory, `${process.pid}.signal`)
  process.on('SIGURG', () => {
    if (disk.existsSync(request)) kill(process.pid, disk.readFileSync(request, 'utf8'))
  })
}
