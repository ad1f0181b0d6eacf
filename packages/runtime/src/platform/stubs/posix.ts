import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { codeOf, ScriptError } from '../../errors.ts'
import { readRegularFile } from '../../files.ts'
import { findProgram } from '../../process/lookup.ts'
import { askTool } from '../../process/spawn.ts'
import { platform } from '../index.ts'
import { shippedFile } from '../../shipped.ts'
import type { OpenStubChannel } from './channel.ts'

const { O_NONBLOCK, O_RDWR, O_WRONLY } = fs.constants
const LONGEST_INLINE = 256

/** By its full path, since the script may narrow `PATH` or have a stub of this name. */
function systemTool(name: string): string {
  const file = findProgram(name, `/usr/bin:/bin:${process.env.PATH}`, '/')
  if (file === undefined) throw new ScriptError('broken', `stub needs the system's ${name}, which was not found`)
  return file
}

/** The word that tells the shell what to print. It reads a byte at a time, so a long answer goes through a file. */
function handOver(output: Uint8Array, file: string): string {
  if (output.length > LONGEST_INLINE) {
    fs.writeFileSync(file, output)
    return 'file'
  }
  const escape = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`
  return `=${Buffer.from(output)
    .toString('latin1')
    .replace(/[^a-z\d]/gi, escape)}`
}

function tell(fifo: string, line: string): void {
  try {
    const fd = fs.openSync(fifo, O_WRONLY | O_NONBLOCK)
    try {
      fs.writeSync(fd, `${line}\n`)
    } finally {
      fs.closeSync(fd)
    }
  } catch (error) {
    // The caller has been killed, or its script has ended.
    if (!['ENXIO', 'EPIPE', 'ENOENT'].includes(codeOf(error) ?? '')) throw error
  }
}

/** The other end is `launchers/stub.sh`. */
export const openPosixChannel: OpenStubChannel = ({ bin, scratch }, onCall, onError) => {
  const calls = path.join(scratch, 'calls')
  const mkfifo = systemTool('mkfifo')
  const args = [shippedFile('packages/runtime/launchers/stub.sh'), scratch, systemTool('cat'), mkfifo]
  if (askTool(mkfifo, [calls]) === undefined)
    throw new ScriptError('broken', `stub could not make a FIFO in ${scratch}`)
  const reading = new Map<string, () => void>()

  function receive(line: string): void {
    const [event, id = ''] = line.split(' ')
    const own = path.join(scratch, id)
    if (event === 'input') return reading.get(id)?.()
    if (event === 'done') return fs.unlinkSync(`${own}.call`)
    const [cwd = '', program = '', ...words] = fs.readFileSync(`${own}.call`, 'utf8').split('\0').slice(0, -1)
    onCall({
      program,
      args: words,
      cwd,
      async readInput() {
        tell(own, 'input')
        await new Promise<void>((resolve) => reading.set(id, resolve))
        return readRegularFile(`${own}.in`)
      },
      finish({ exit, stdout, stderr }) {
        tell(own, `${exit} ${handOver(stdout, `${own}.out`)} ${handOver(stderr, `${own}.err`)}`)
      },
    })
  }

  // It is open for writing too, so that it does not end whenever a caller closes it.
  const socket = new net.Socket({ fd: fs.openSync(calls, O_RDWR | O_NONBLOCK), readable: true, writable: false })
  let partial = ''
  socket.setEncoding('utf8').on('error', onError)
  socket.on('data', (text: string) => {
    const lines = (partial + text).split('\n')
    partial = lines.pop() ?? ''
    try {
      lines.forEach(receive)
    } catch (error) {
      onError(error)
    }
  })
  return {
    install: (program) => platform.writeLauncher(bin, program, { file: '/bin/sh', args: [...args, program], env: {} }),
    close() {
      fs.rmSync(calls, { force: true })
      socket.destroy()
    },
  }
}
