/** How to start a program: the caller's own arguments follow `args`, and `env` goes on top of its variables. */
export interface Launch {
  file: string
  args: string[]
  env: Record<string, string>
}

/** All that differs between operating systems. Code outside this folder never asks which system it runs on. */
export interface Platform {
  /** The system's name in Go, such as `windows` or `darwin`, as conditions spell it. */
  readonly name: string
  readonly isUnix: boolean
  /** `/dev/null`, or what stands for it. */
  readonly nullDevice: string
  /** What ends the name of a compiled program. */
  readonly executableSuffix: string
  /** Whether named pipes can be made with `mkfifo`, and reliably report their end. */
  readonly hasFifos: boolean

  /** Two names are the same variable if their keys are equal. */
  variableKey(name: string): string
  /** An address for `net.Server.listen` that belongs to `directory`. */
  socketAddress(directory: string, name: string): string
  /** Makes `name` a program in `directory`, which shells and other programs find once that is on their `PATH`. */
  writeLauncher(directory: string, name: string, launch: Launch): void
}
