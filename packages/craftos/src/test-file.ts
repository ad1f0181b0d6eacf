import path, { posix } from 'node:path'
import type { Host } from '@testscript/runtime/case'
import { type Location, ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { asBytes, type Source } from '@testscript/runtime/format'
import { type LuaValue, toText } from './bytes.ts'
import { isSpec, luaCodeOf } from './document.ts'
import { missingModuleHint } from './missing-module.ts'
import { luaFilesIn, type Mount, toGuest, toHost } from './mounts.ts'
import type { CraftosSettings } from './options.ts'
import type { CaseEnd, Crash, LuaFailure } from './records.ts'

const MOST_FRAMES = 12
const YIELD_HINT = 'A real computer would end it. Have it call sleep(0), or set the option craftos.yieldTimeout to 0.'
const BOM_HINT = 'The file starts with a byte-order mark, which Lua cannot load. Save it as UTF-8 without one.'

/** A test file as the computer knows it. It is sent as text, so it need not be mounted, nor have an ASCII name. */
export class TestFile {
  readonly source: Source
  readonly #guest: string
  readonly #mounts: Mount[]
  readonly #root: string

  constructor(source: Source, mounts: Mount[], root: string) {
    this.source = source
    this.#mounts = mounts
    this.#root = root
    this.#guest = toGuest(mounts, source.path) ?? posix.join('/', ...path.relative(root, source.path).split(path.sep))
  }

  /** What lua/host/run-tests.lua needs to know. */
  job({ packagePath }: CraftosSettings, host: Host): Record<string, LuaValue> {
    const spec = isSpec(this.source)
    const folder = posix.dirname(this.#guest)
    const specRoot = /^.*?\/spec(?=\/)/.exec(this.#guest)?.[0] ?? folder
    const templatesFor = (base: string): string[] => [posix.join(base, '?.lua'), posix.join(base, '?/init.lua')]
    const before = spec ? templatesFor(specRoot) : []
    const after = [...packagePath, ...(spec ? [posix.join(specRoot, '../src'), folder].flatMap(templatesFor) : [])]
    const forcedTimeout = host.timeout === undefined ? undefined : host.timeout / 1000
    return {
      path: asBytes(this.#guest),
      source: luaCodeOf(this.source),
      isSpec: spec,
      directory: asBytes(spec ? posix.dirname(specRoot) : folder),
      pathBefore: asBytes(before.map((template) => `${template};`).join('')),
      pathAfter: asBytes(after.map((template) => `;${template}`).join('')),
      args: forcedTimeout === undefined ? [] : forcedTimeout ? ['--timeout', `${forcedTimeout}`] : ['--no-timeout'],
    }
  }

  /** Places an error that has no frame in this file at `line`. */
  placed(error: ScriptError, line: number): ScriptError {
    const { path: file } = this.source
    if (error.kind !== 'setup' && !error.frames.some((frame) => frame.file === file)) error.frames.push({ file, line })
    return error
  }

  /** All that went wrong in a case that is registered at `line`. Another computer's crash is most likely the cause. */
  errorsOf(ends: CaseEnd[], crashes: Crash[], line: number, timeoutHint: string): ScriptError[] {
    const convert = (failure: LuaFailure, prefix = ''): ScriptError =>
      this.toError({ ...failure, message: prefix + failure.message }, line, timeoutHint)
    const own = ends.flatMap(({ type, failures, crash, busyComputer }) => {
      const errors = failures
        .filter(({ isEcho }) => !isEcho || crashes.length === 0)
        .map((failure) => convert({ ...failure, isOutsideCase: failure.isOutsideCase || type === 'end' }))
      if (busyComputer && errors[0]) errors[0].message += `\nComputer ${busyComputer} was starting, or did not yield.`
      // The shell also prints the error with which a time limit ends a program, and that says nothing new.
      const isClue = crash && errors.length > 0 && !/^(libtest timeout|Too long without yielding)$/.test(crash.message)
      return isClue ? [...errors, convert(crash, 'a program that the case ran had failed: ')] : errors
    })
    return [...crashes.map(({ computer, failure }) => convert(failure, `computer ${computer} crashed: `)), ...own]
  }

  /** A failure in Lua, with its frames in the project's files. Those in the ROM and in our own Lua are left out. */
  toError(failure: LuaFailure, line: number, timeoutHint: string): ScriptError {
    const stack = failure.frames.map((frame) => ({ file: toText(frame.source).replace(/^@/, ''), line: frame.line }))
    const message = toText(failure.message).replace(/\.\.\.([^\n:]+)(?=:\d+:)/g, (cut, tail: string) => {
      return this.#wholePath(tail, stack) ?? cut
    })
    // The place that a message names may be off the stack: a syntax error, or an error from another coroutine.
    const named = [...message.matchAll(/(?:^[ \t]*|(?<=(?::\d+|crashed|failed): ))(\/[^\n:]+):(\d+):/gm)].at(-1)
    const blamed = named ? [{ file: named[1] ?? '', line: Number(named[2]) }] : []
    const frames = new Map([...blamed, ...stack].map((frame) => [`${frame.file}:${frame.line}`, frame]))
    const hint = failure.timeout ? { case: timeoutHint, yield: YIELD_HINT }[failure.timeout] : this.#hintFor(message)
    // XFAIL is about the case itself, so it does not cover a hook that fails or a file that does not load.
    const kind = failure.timeout ? 'timeout' : failure.isOutsideCase ? 'broken' : 'unmet'
    const error = new ScriptError(kind, hint ? `${message}\n${hint}` : message, {
      frames: [...frames.values()].flatMap((frame) => this.#onHost(frame) ?? []).slice(0, MOST_FRAMES),
      expected: failure.expected === undefined ? undefined : toText(failure.expected),
      actual: failure.actual === undefined ? undefined : toText(failure.actual),
    })
    return this.placed(error, line)
  }

  #hintFor(message: string): string | undefined {
    if (/:1: unexpected symbol near (char\(239\)|'<\\239>')/.test(message)) return BOM_HINT
    return missingModuleHint(message, this.#mounts, this.#root)
  }

  /** Lua cuts a long path down to its tail. */
  #wholePath(tail: string, stack: Location[]): string | undefined {
    const near = [...stack.map(({ file }) => file), this.#guest].find((file) => file.endsWith(tail))
    if (near) return near
    const mounted = luaFilesIn(this.#mounts).map((file) => toGuest(this.#mounts, file))
    const [only, other] = mounted.filter((file) => file?.endsWith(tail))
    return other ? undefined : only
  }

  #onHost({ file: guest, line }: Location): Location | undefined {
    const file = guest === this.#guest ? this.source.path : toHost(this.#mounts, guest)
    return file !== undefined && statOf(file)?.isFile() ? { file, line } : undefined
  }
}
