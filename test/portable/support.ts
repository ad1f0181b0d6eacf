// The tests in this folder run on every system, so they use no shell and no program but Node.
import fs from 'node:fs'
import net from 'node:net'
import { expect } from 'vitest'

export { isWindows } from '../support/install.ts'

export const isWine = process.platform === 'win32' && process.env.WINEPREFIX !== undefined

/** A program that never ends. It listens on a port and notes that in the file `argv[2]`, so a test can tell that it lives. */
export const LINGER = `import fs from 'node:fs'
import net from 'node:net'
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})
const server = net.createServer((socket) => socket.destroy()).listen(0, '127.0.0.1', () => {
  fs.openSync('held-open', 'w')
  fs.writeFileSync(process.argv[2] + '.tmp', String(server.address().port))
  fs.renameSync(process.argv[2] + '.tmp', process.argv[2])
})
`

/** Starts LINGER as a daemon, in the way that a real program would, and ends. */
export const DAEMON = `import { spawn } from 'node:child_process'
import path from 'node:path'
const args = [path.join(import.meta.dirname, 'linger.js'), process.argv[2]]
spawn(process.execPath, args, { detached: true, stdio: 'ignore' }).unref()
`

/** A process id would not do, since Windows soon gives it to another process. */
export function isAlive(project, note) {
  return new Promise((resolve) => {
    const socket = net.connect(Number(project.read(note)), '127.0.0.1')
    socket.on('connect', () => resolve(true)).on('error', () => resolve(false))
    socket.on('connect', () => socket.destroy())
  })
}

/** The programs that wrote `notes` are dead, and the run's scratch directories are gone. */
export async function expectGone(project, notes) {
  const left = async () => [
    ...(await Promise.all(notes.map(async (note) => ((await isAlive(project, note)) ? [note] : [])))).flat(),
    ...fs.readdirSync(project.tmp).filter((name) => name.startsWith('testscript-')),
  ]
  await expect.poll(left, { timeout: 30_000 }).toEqual([])
}

export function expectPassed(run, file) {
  const { status, message } = run.case(file)
  expect(status, message).toBe('passed')
}
