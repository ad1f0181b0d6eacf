// Runs in the program under test, by `node --require`. Node's own `--inspect-brk` would let a second program run on
// without a debugger, since the port is taken.
import fs from 'node:fs'
import inspector from 'node:inspector'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { isMainThread } from 'node:worker_threads'
import type { Inspection } from './options.ts'

const NODES_PORT = 9229

export function inspect({ name, entry, host, port = NODES_PORT, waits, announcements }: Inspection): void {
  if (!isMainThread || inspector.url() !== undefined) return
  for (const each of [port, 0]) if (inspector.url() === undefined) inspector.open(each, host)
  const url = inspector.url()
  const command = [name, ...process.argv.slice(2)].join(' ')
  const announcement = url
    ? `Debugger listening on ${url}\n  for ${command}${waits ? ', which waits until one attaches' : ''}\n`
    : `No debugger can attach to ${command}, since it cannot listen on ${host}\n`
  fs.appendFileSync(announcements, announcement)
  if (!url || !waits) return
  inspector.waitForDebugger()
  stopAtFirstLine(pathToFileURL(fs.realpathSync(entry)).href)
}

/** Stops in whichever of the program's own files runs first, which for ES modules is one that the entry imports. */
function stopAtFirstLine(entry: string): void {
  const session = new inspector.Session()
  const ours = pathToFileURL(import.meta.dirname + path.sep).href
  const breakpoints: string[] = []
  let isListingOld = true
  session.connect()
  session.on('Debugger.scriptParsed', ({ params: { url, scriptId } }) => {
    const isOwn = url === entry || (url.startsWith('file:') && !url.includes('/node_modules/') && !url.startsWith(ours))
    if (isListingOld || !isOwn) return
    const start = { scriptId, lineNumber: 0, columnNumber: 0 }
    // A file may begin with a function that is called later, or never. In the entry, which must stop, every place counts.
    const restrictToFunction = url !== entry
    session.post('Debugger.getPossibleBreakpoints', { start, restrictToFunction }, (_, found) => {
      for (const location of found?.locations.slice(0, restrictToFunction ? 1 : undefined) ?? [])
        session.post('Debugger.setBreakpoint', { location }, (_, set) => set && breakpoints.push(set.breakpointId))
    })
  })
  // Disconnecting here could resume the program, so only the other breakpoints are taken away.
  session.once('Debugger.paused', () => {
    session.removeAllListeners('Debugger.scriptParsed')
    for (const breakpointId of breakpoints) session.post('Debugger.removeBreakpoint', { breakpointId })
    setImmediate(() => session.disconnect())
  })
  session.post('Debugger.enable')
  isListingOld = false
}
