import net from 'node:net'
import { getSystemErrorName } from 'node:util'
import type { Pipes } from '../interface.ts'
import type { NativeCall } from '../native.ts'
import { feed } from '../posix/feed.ts'

/**
 * Real pipes for children, as a shell would give them. Node's own "pipes" are sockets, which programs can tell apart.
 * Named pipes cannot be used, since kqueue never reports their end, to us or to the child.
 */
export function anonymousPipes(call: NativeCall): Pipes {
  const open = (): [readable: number, writable: number] => {
    const ends = Buffer.alloc(8)
    const status = call('uv_pipe', ends, 0, 0)
    if (status < 0) throw Object.assign(new Error('a pipe could not be made'), { code: getSystemErrorName(status) })
    return [ends.readInt32LE(0), ends.readInt32LE(4)]
  }
  return {
    output() {
      const [fd, childFd] = open()
      return { childFd, stream: new net.Socket({ fd, readable: true, writable: false }) }
    },
    input(data) {
      const [childFd, fd] = open()
      const stream = feed(fd, data)
      return { childFd, release: () => stream?.destroy() }
    },
  }
}
