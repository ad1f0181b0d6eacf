import { createHook, executionAsyncResource } from 'node:async_hooks'
import { performance } from 'node:perf_hooks'
import type { Deadline } from './deadline.ts'

// What the user's code does after an `await`, or in a callback, holds up every script of the process. Node's hooks tell
// whose code it is, so that its time counts for that script alone.

const owners = new WeakMap<object, Deadline>()
/** The callbacks that are running, the innermost last. */
const callbacks: { outer: Deadline | undefined; started: number }[] = []
let owner: Deadline | undefined
let calls = 0

const hook = createHook({
  init(_id, _type, _trigger, resource) {
    if (owner) owners.set(resource, owner)
  },
  before() {
    callbacks.push({ outer: owner, started: performance.now() })
    owner = owners.get(executionAsyncResource())
  },
  after() {
    const callback = callbacks.pop()
    if (callback && !callback.outer) owner?.bear(performance.now() - callback.started)
    owner = callback?.outer
  },
})

/** Calls `work`. Until that has settled, the time of the callbacks that it leads to counts for no other deadline. */
export async function chargeContinuations<T>(deadline: Deadline, work: () => T): Promise<Awaited<T>> {
  const start = (): T => {
    const outer = owner
    owner = deadline
    try {
      return work()
    } finally {
      owner = outer
    }
  }
  if (calls++ === 0) hook.enable()
  try {
    return await start()
  } finally {
    if (--calls === 0) {
      hook.disable()
      callbacks.length = 0
      owner = undefined
    }
  }
}
