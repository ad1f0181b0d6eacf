import type { StubCall } from '../../script/world-api.ts'

/** A program that has been started in place of the real one, and waits to be told what to do. */
export interface Caller extends StubCall {
  readInput: () => Promise<Buffer>
  finish: (answer: { exit: number; stdout: Uint8Array; stderr: Uint8Array }) => void
}

/** How calls get from a directory on `PATH` to the process that runs the script. Each system has its own way. */
export interface StubChannel {
  /** Puts a program of this name in the directory. */
  install: (program: string) => void
  close: () => void
}

/** `bin` is the directory on `PATH`, and `scratch` an empty one for the channel's own use. */
export type OpenStubChannel = (
  directories: { bin: string; scratch: string },
  onCall: (caller: Caller) => void,
  onError: (error: unknown) => void,
) => StubChannel
