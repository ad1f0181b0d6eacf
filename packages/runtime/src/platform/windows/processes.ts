import { createRequire } from 'node:module'
import os from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type * as Execa from 'execa'
import { ScriptError } from '../../errors.ts'
import { type Command, type Ending, endingOf, type Spawned, type Stream, startGuardian } from '../../process/spawn.ts'
import { shippedFile } from '../../shipped.ts'
import type { Tracked, Supervisor, Tracker } from '../interface.ts'
import { KILLED, ProcessTree } from './job-object.ts'
import { kernel32 } from './system.ts'

/** A process that is stuck in a driver cannot be killed, and must not hold up the run for ever. */
const KILL_WAIT_MS = 10_000

/** The trees of the programs that are still running, by id. */
const running = new Map<number, ProcessTree>()

let library: typeof Execa | undefined

/** execa follows a `#!` line, and quotes the arguments of a batch file for cmd.exe. */
export function spawn({ file, args, cwd, env }: Command, stdio: Stream[]): Spawned {
  library ??= createRequire(import.meta.url)(shippedFile('dist/execa.cjs')) as typeof Execa
  const child = library.execa(file, args, {
    cwd,
    env: { NODE_V8_COVERAGE: undefined, ...env },
    extendEnv: false,
    stdio: stdio as ['pipe', 'pipe', 'pipe'],
    buffer: false,
    cleanup: false,
    reject: false,
  })
  const { pid } = child
  // When Node refuses the arguments, execa gives a child that emits nothing.
  if (pid === undefined)
    return { child, ended: child.then(({ originalMessage }) => ({ startError: originalMessage ?? 'unknown error' })) }
  return { child, ended: endingOf(child).then((ending) => unlessKilled(pid, ending)) }
}

/** Windows has only statuses, so a program that we killed is reported as it would be elsewhere. */
export function unlessKilled(pid: number, ending: Ending): Ending {
  return running.get(pid)?.wasKilled && ending.code === KILLED ? { signal: 'SIGKILL' } : ending
}

/** The program may be a batch file or a launcher with the real one below it, so the whole tree is killed. */
export function signal(pid: number, name: NodeJS.Signals): boolean {
  if (name !== 'SIGKILL') throw lacksSignal(name)
  running.get(pid)?.kill()
  return running.has(pid)
}

function lacksSignal(name: string): ScriptError {
  const advice = 'use a plain "kill", or put [unix] before the line'
  return new ScriptError('broken', `Windows cannot send ${name} to a program: ${advice}`)
}

export function supervise(directory: string): Supervisor {
  // If the library is missing, that must show before a program has started.
  kernel32('GetCurrentProcessId')
  startGuardian({
    file: process.execPath,
    args: [shippedFile('dist/guardian.js'), directory],
    cwd: os.tmpdir(),
    env: {},
  })
  return { track: () => new JobTracker() }
}

class JobTracker implements Tracker {
  readonly pids = new Set<number>()
  readonly pipes = undefined
  readonly #trees = new Set<ProcessTree>()

  start<T extends Tracked>(start: () => T): T {
    const job = start()
    const { pid } = job
    if (pid === undefined) return job
    const tree = new ProcessTree(pid)
    this.#trees.add(tree)
    this.pids.add(pid)
    running.set(pid, tree)
    void job.exited.then(() => {
      this.pids.delete(pid)
      if (running.get(pid) === tree) running.delete(pid)
      if (tree.isEmpty && this.#trees.delete(tree)) tree.close()
    })
    return job
  }

  async killAll(): Promise<void> {
    const trees = [...this.#trees]
    this.#trees.clear()
    for (const tree of trees) tree.kill()
    const end = performance.now() + KILL_WAIT_MS
    while (trees.some((tree) => !tree.isEmpty) && performance.now() < end) await sleep(2)
    for (const tree of trees) tree.close()
  }

  close(): void {}
}
