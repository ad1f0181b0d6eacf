import type { DialogueApi } from './dialogue-api.ts'
import type { WorldApi } from './world-api.ts'

/** The result of a program that a hook or custom command ran. */
export interface ExecResult {
  stdout: string
  stderr: string
  /** As a shell reports it: 128 plus the signal's number if a signal ended it. */
  exitCode: number
}

export interface ExecOptions {
  /** Standard input. By default, what a `stdin` line left pending. */
  input?: string | Uint8Array
  /** Set to `false` to get a failing program's result, rather than fail the line. */
  reject?: boolean
}

export interface FolderOptions {
  /** Globs of files and folders to leave out. One with no slash matches a name at any depth. */
  exclude?: string[]
  /** For `cmpdir`: the expected files may hold the wildcards of `match`. */
  match?: boolean
}

/** A running script, as hooks, conditions and commands see it. The built-in commands use the same one. */
export interface Script extends DialogueApi, WorldApi {
  /** The absolute path of the script file. */
  readonly file: string
  /** The script's own scratch directory: `$WORK` in `.txtar`, `$TEST_TMPDIR` in `.sh`. */
  readonly workDir: string
  /** The current directory. Setting it is the same as `cd`. */
  cwd: string
  /** The last command's output. Setting either one in a command empties the other, unless that is set too. */
  stdout: string
  /** The last command's error output. */
  stderr: string
  /** The last program's exit status, if one has run. */
  readonly exitCode: number | undefined
  /** Whether the line starts with `!`. A command need not look: the runtime reverses its result. */
  readonly negated: boolean
  /** Aborts when the script times out or ends. Hand it to `fetch` and the like. */
  readonly signal: AbortSignal

  /** The value of one of the script's variables. */
  getEnv(name: string): string | undefined
  /** Sets a variable for the rest of the script and the programs it runs. */
  setEnv(name: string, value: string): void
  /** Replaces `$name` and `${name}` in `text`. */
  expand(text: string): string
  /** Changes the current directory, which must exist. */
  cd(directory: string): void
  /** Makes a path absolute, as the built-in commands do. */
  resolve(path: string): string
  /** The text of a source: a file, or `stdout`, `stderr`, `output`, `screen` and so on. */
  read(source: string): string
  /** The exact bytes of a source. */
  readBytes(source: string): Buffer
  /** Creates or replaces a file. */
  write(path: string, content: string | Uint8Array): void
  /** Runs a program as `exec` does, and replaces `stdout` and `stderr`. */
  exec(program: string, args?: string[], options?: ExecOptions): Promise<ExecResult>
  /** Starts a background job as `exec … &name&` does. It is stopped when the script ends. */
  spawn(program: string, args?: string[], options?: { name?: string }): Promise<void>
  /** Fails unless the two folders hold the same files with the same bytes. */
  cmpdir(directory: string, want: string, options?: FolderOptions): Promise<void>
  /** The sorted paths of a folder's files, with `/`. They become `stdout` too. */
  tree(directory?: string, options?: Pick<FolderOptions, 'exclude'>): Promise<string[]>
  /** Unpacks the sections of another script and runs its lines. The path is from this script's file. */
  include(file: string): Promise<void>
  /** Adds a line to the transcript. */
  log(message: string): void
  /** Registers a clean-up. They run in reverse order when the script ends, whatever its verdict. */
  defer(cleanup: () => unknown): void
  /** Fails the line, as throwing any error does. Under `!`, that makes the line pass. */
  fail(message: string): never
  /** Fails the line because it was written wrongly. It fails even under `!` or XFAIL. */
  usage(message: string): never
  /** Ends the script as skipped. */
  skip(reason?: string): never
}

/** A command gets the words that follow its name. It fails by throwing or rejecting. */
export type ScriptCommand<S = Script> = (script: S, args: string[]) => unknown

/** The value of `[name]`. A function is asked at each use. */
export type Condition = boolean | ((script: Script) => boolean | Promise<boolean>)

/** Runs before the first line of each script, after its files are unpacked. */
export type SetupHook = (script: Script) => unknown

/** What a user has added to the language, through options, a `setup` module or the builder. */
export interface Extensions {
  hooks: SetupHook[]
  commands: Map<string, ScriptCommand>
  conditions: Map<string, Condition>
}
