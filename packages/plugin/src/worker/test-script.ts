import { toFailure } from '@testscript/engine'
import { maskError } from '@testscript/runtime/case'
import { type Location, ScriptError } from '@testscript/runtime/errors'
import type { DrivenScript } from '@testscript/runtime/format'
import { EarlyEnd, type Script, userFrames } from '@testscript/runtime/script'
import type { TestContext } from 'vitest'
import { toVitestError } from '../shared/failure.ts'

/** The `script` fixture. */
export interface TestScript extends Script {
  /** Unpacks the sections of a `.txtar` text, and runs its lines. Their common indent is removed first. */
  run(text: string): Promise<void>
}

/** Methods that only read or keep books. They are no step of the script, and stay out of its transcript. */
const QUIET = new Set(['getEnv', 'expand', 'resolve', 'read', 'readBytes', 'log', 'defer'])

/** Does for each call of a test what the interpreter does for a line: logs it, places it, and words its failure. */
export class TestScriptCalls {
  readonly script: TestScript
  readonly #driven: DrivenScript
  readonly #context: TestContext
  readonly #unfinished = new Map<Promise<unknown>, { name: string; at: Location }>()

  constructor(driven: DrivenScript, context: TestContext) {
    this.#driven = driven
    this.#context = context
    this.script = new Proxy(driven.script as Script, {
      get: (target, name) => {
        const value: unknown = name === 'run' ? driven.runText : Reflect.get(target, name)
        if (typeof value !== 'function' || typeof name === 'symbol' || name in Object.prototype) return value
        return (...args: unknown[]) => this.#call(name, args, () => Reflect.apply(value, target, args))
      },
      set: (target, name, value) => Reflect.set(target, name, value),
    }) as TestScript
  }

  /** A check that nobody waited for could fail unseen. */
  refuseUnfinished(): void {
    for (const promise of this.#unfinished.keys()) promise.catch(() => {})
    const [call] = this.#unfinished.values()
    if (call)
      throw new ScriptError('broken', `the test ended before script.${call.name} did; await it`, { frames: [call.at] })
  }

  #call(name: string, args: unknown[], method: () => unknown): unknown {
    const { script } = this.#driven
    const { run } = script
    const [at = run.at] = userFrames(new Error())
    if (!QUIET.has(name)) {
      run.at = at
      script.beginCommand(false)
      const words = (name === 'write' ? args.slice(0, 1) : args.flat()).filter((each) => typeof each === 'string')
      if (name !== 'run') run.log.line(`> ${[name, ...words.map((word) => script.quoteWord(word))].join(' ')}`)
    }
    try {
      const result = method()
      if (!(result instanceof Promise)) return result
      const promise: Promise<unknown> = result
        .finally(() => this.#unfinished.delete(promise))
        .catch((error: unknown) => this.#rethrow(error, at))
      this.#unfinished.set(promise, { name, at })
      return promise
    } catch (error) {
      return this.#rethrow(error, at)
    }
  }

  #rethrow(error: unknown, at: Location): never {
    const { run } = this.#driven.script
    if (error instanceof EarlyEnd) this.#context.skip(run.skipReason || undefined)
    if (!(error instanceof ScriptError)) throw error
    const copy = new ScriptError(error.kind, error.message, error)
    if (copy.kind !== 'setup' && !copy.frames.some(({ file }) => file === at.file)) copy.frames = [...copy.frames, at]
    maskError(run, copy)
    throw toVitestError(toFailure(copy), '', this.#context.task.file.filepath)
  }
}
