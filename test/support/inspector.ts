import { once } from 'node:events'
import { SourceMap } from 'node:module'
import WebSocket from 'ws'

/** A debugger's end of Node's inspector protocol. It knows sources only by their maps, as a real one does. */
export async function attach(url) {
  const socket = new WebSocket(url)
  await once(socket, 'open')
  const scripts = new Map()
  let lastId = 0
  socket.on('message', (data) => {
    const { id, method, params, result, error } = JSON.parse(data)
    socket.emit(method ?? `answer ${id}`, params ?? result ?? error)
  })
  socket.on('Debugger.scriptParsed', (script) => scripts.set(script.scriptId, script))
  // Node does not exit while a debugger is attached.
  socket.on('NodeRuntime.waitingForDisconnect', () => socket.close())

  const send = async (method, params) => {
    socket.send(JSON.stringify({ id: ++lastId, method, params }))
    return (await once(socket, `answer ${lastId}`))[0]
  }
  const mapOf = ({ sourceMapURL }) =>
    sourceMapURL && new SourceMap(JSON.parse(Buffer.from(sourceMapURL.split(',')[1], 'base64').toString()))
  const runToPause = async (method) => {
    const [[{ callFrames }]] = await Promise.all([once(socket, 'Debugger.paused'), send(method)])
    const [{ location, callFrameId }] = callFrames
    const script = scripts.get(location.scriptId)
    const mapped = mapOf(script) && mapOf(script).findEntry(location.lineNumber, location.columnNumber)
    const [file, line] = mapped ? [mapped.originalSource, mapped.originalLine] : [script.url, location.lineNumber]
    const evaluate = async (expression) =>
      (await send('Debugger.evaluateOnCallFrame', { callFrameId, expression })).result.value
    return { at: `${file.split('/').at(-1)}:${line + 1}`, evaluate }
  }
  await send('Debugger.enable')
  await send('NodeRuntime.notifyWhenWaitingForDisconnect', { enabled: true })

  return {
    start: () => runToPause('Runtime.runIfWaitingForDebugger'),
    resume: () => runToPause('Debugger.resume'),
    /** Lets the program run to its end. */
    finish: () => socket.send(JSON.stringify({ id: ++lastId, method: 'Debugger.resume' })),
    /** At a line of the source, which must have been loaded. */
    breakAt(file, line) {
      const script = [...scripts.values()].find((each) => each.url.endsWith(`/${file}`))
      const lines = Array.from({ length: script.endLine + 1 }, (_, index) => index)
      const lineNumber = lines.find((each) => mapOf(script).findEntry(each, 1000).originalLine === line - 1)
      return send('Debugger.setBreakpoint', { location: { scriptId: script.scriptId, lineNumber } })
    },
  }
}
