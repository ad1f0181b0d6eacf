import type { Job } from '../process/job.ts'

const EMPTY = Buffer.alloc(0)

/** What a script's checks read as `stdout`, `stderr` and `ttyout`. */
export class Buffers {
  ttyout: Buffer = EMPTY
  #stdout = (): Buffer => EMPTY
  #stderr = (): Buffer => EMPTY

  get stdout(): Buffer {
    return this.#stdout()
  }
  set stdout(bytes: Buffer) {
    this.#stdout = () => bytes
  }
  get stderr(): Buffer {
    return this.#stderr()
  }
  set stderr(bytes: Buffer) {
    this.#stderr = () => bytes
  }

  /** From now on they are read from a job that has ended, so that long output stays on disk between two checks. */
  readFrom({ stdout, stderr }: Job): void {
    this.#stdout = () => stdout.bytes()
    this.#stderr = () => stderr.bytes()
  }
}
