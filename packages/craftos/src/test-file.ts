import path from 'node:path'
import { type Host, type Location, ScriptError, type Source, statOf } from '@testscript/runtime'
import { type LuaValue, toBytes, toText } from './bytes.ts'
import { codeOf, isSpec } from './document.ts'
import { luaFilesIn, type Mount, toGuest, toHost } from './mounts.ts'
import type { CraftosOptions } from './options.ts'
import type { LuaFailure } from './records.ts'

const MOST_FRAMES = 12

/** A test file as the computer knows it. It is sent as text, so it need not be mounted, nor have an ASCII name. */
export class TestFile {
  readonly source: Source
  readonly #guest: string
  readonly #mounts: Mount[]

  constructor(source: Source, mounts: Mount[], root: string) {
    this.source = source
    this.#mounts = mounts
    this.#guest = toGuest(mounts, source.path) ?? path.resolve('/', path.relative(root, source.path))
  }

  /** What lua/host/boot.lua needs to know, but for coverage. */
  job({ packagePath, timeout }: CraftosOptions, host: Host): Record<string, LuaValue> {
    const spec = isSpec(this.source)
    const folder = path.dirname(this.#guest)
    const specRoot = /^.*?\/spec(?=\/)/.exec(this.#guest)?.[0] ?? folder
    const templatesFor = (base: string): string[] => [path.join(base, '?.lua'), path.join(base, '?/init.lua')]
    const before = spec ? templatesFor(specRoot) : []
    const after = [...packagePath, ...(spec ? [path.join(specRoot, '../src'), folder].flatMap(templatesFor) : [])]
    const forcedTimeout = host.timeout === undefined ? undefined : host.timeout / 1000
    return {
      path: toBytes(this.#guest),
      source: codeOf(this.source),
      isSpec: spec,
      directory: toBytes(spec ? path.dirname(specRoot) : folder),
      pathBefore: toBytes(before.map((template) => `${template};`).join('')),
      pathAfter: toBytes(after.map((template) => `;${template}`).join('')),
      args: forcedTimeout === undefined ? [] : forcedTimeout ? ['--timeout', `${forcedTimeout}`] : ['--no-timeout'],
      timeout: timeout / 1000,
      forcedTimeout,
    }
  }

  /** Places an error that has no frame in this file at `line`. */
  placed(error: ScriptError, line: number): ScriptError {
    const { path: file } = this.source
    if (error.kind !== 'setup' && !error.frames.some((frame) => frame.file === file)) error.frames.push({ file, line })
    return error
  }

  /** A failure in Lua, with its frames in the project's files. Those in the ROM and in our own Lua are left out. */
  toError(failure: LuaFailure, line: number): ScriptError {
    const stack = failure.frames.map((frame) => ({ file: toText(frame.source).replace(/^@/, ''), line: frame.line }))
    const message = toText(failure.message).replace(/\.\.\.([^\n:]+)(?=:\d+:)/g, (cut, tail: string) => {
      return this.#wholePath(tail, stack) ?? cut
    })
    // The place that a message names may be off the stack: a syntax error, or an error from another coroutine.
    const named = [...message.matchAll(/(?:^[ \t]*|(?<=:\d+: ))(\/[^\n:]+):(\d+):/gm)].at(-1)
    const blamed = named ? [{ file: named[1] ?? '', line: Number(named[2]) }] : []
    const frames = new Map([...blamed, ...stack].map((frame) => [`${frame.file}:${frame.line}`, frame]))
    const hint = /:1: unexpected symbol near (char\(239\)|'<\\239>')/.test(message)
      ? '\nThe file starts with a byte-order mark, which Lua cannot load. Save it as UTF-8 without one.'
      : ''
    const error = new ScriptError(failure.timeout ? 'timeout' : 'unmet', message + hint, {
      frames: [...frames.values()].flatMap((frame) => this.#onHost(frame) ?? []).slice(0, MOST_FRAMES),
      expected: failure.expected === undefined ? undefined : toText(failure.expected),
      actual: failure.actual === undefined ? undefined : toText(failure.actual),
    })
    return this.placed(error, line)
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
