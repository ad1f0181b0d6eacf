/** A program to test, with settings of its own. */
export interface BinOptions {
  /** A TypeScript source file, a JavaScript file or any executable. */
  entry: string
  /** Flags for Node, for a TypeScript or JavaScript entry. */
  nodeArgs?: string[]
  /**
   * Whether to bundle the entry before running it.
   * @default true for TypeScript, false for JavaScript, which is run as it ships
   */
  bundle?: boolean
}

/** Which files a format runs. Globs are relative to the project's root. */
export interface FileOptions {
  /**
   * Replaces the default globs, which pass over what Git ignores. It is an error if, as a whole, it matches nothing.
   */
  include?: string | string[]
  /** Files to leave out, besides `node_modules`. */
  exclude?: string | string[]
}

/** Options of `.txtar` scripts. The default glob finds every `.txtar` file. */
export interface TxtarOptions extends FileOptions {
  /**
   * `'go'` for the language of Go's testscript, `'rs'` for that of the Rust crate testscript-rs.
   * @default 'go'
   */
  dialect?: 'go' | 'rs'
  /**
   * Milliseconds that a script may take; 0 for no limit. A `TIMEOUT` header beats it.
   * @default 30000
   */
  timeout?: number
  /**
   * Refuse a registered program's bare name: a script must write `exec name`.
   * @default false
   */
  requireExplicitExec?: boolean
  /**
   * Refuse a script in which two sections have the same name.
   * @default false
   */
  requireUniqueNames?: boolean
  /**
   * Go on after a line fails, and report every failure at the end.
   * @default false
   */
  continueOnError?: boolean
}

/** Options of annotated `.sh` tests. The default glob finds every `.sh` file. One with no test header is never run. */
export interface ShOptions extends FileOptions {
  /**
   * The shell to run each test with, such as `'dash'` or `'bash --posix'`. With a list, each file has a case for each.
   * @default the file's `#!` line, or else `/bin/sh`
   */
  shell?: string | string[]
  /**
   * Milliseconds that a test may take; 0 for no limit. A `TIMEOUT` header beats it.
   * @default 5000
   */
  timeout?: number
  /**
   * Require `DESCRIPTION`, and a `POSIX_REF` of a known shape.
   * @default false
   */
  strictHeaders?: boolean
}

/** Options of ComputerCraft Lua tests. The default globs find `tests/*.lua`, and each `_spec.lua` file under `spec`. */
export interface CraftosOptions extends FileOptions {
  /**
   * The CraftOS-PC program: a name on `PATH`, or a path.
   * @default 'craftos'
   */
  executable?: string
  /**
   * What the computer sees, read-only: folders to mount under their own names, or guest paths mapped to host folders.
   * @default those of `trapos`, `apis`, `programs`, `servers`, `startup`, `tests`, `src` and `spec` that exist
   */
  mounts?: string[] | Record<string, string>
  /** Templates to add to Lua's `package.path`, such as `'/src/?.lua'`. */
  packagePath?: string | string[]
  /**
   * Milliseconds after which Lua cancels a case; 0 for no limit.
   * @default 3000
   */
  timeout?: number
  /**
   * Milliseconds without a case starting or ending, after which the emulator is killed; 0 for no limit.
   * @default `TRAP_CCLIBS_TEST_TIMEOUT_SECONDS` from the environment or `.env`, or else 7000
   */
  watchdog?: number
}

/** The plugin's options. None is required. Paths are relative to the project's root. */
export interface Options {
  /**
   * The programs to test, by the name that scripts call them. Each is put on `PATH`, and is a command in `.txtar`.
   * @example { greet: './src/cli.ts' }
   */
  bin?: Record<string, string | BinOptions>
  /** Variables for every script. Values expand `$WORK`, `$PATH` and the other defaults. */
  env?: Record<string, string>
  /** Values for `[name]` in `.txtar`. They beat the built-in conditions. */
  conditions?: Record<string, boolean>
  /** The path of a module that default-exports `defineSetup({ setup, commands, conditions })`. */
  setup?: string
  /**
   * Keep the work directories, and print where they are.
   * @default false
   */
  keepWork?: boolean
  /**
   * The files, folders and globs that scripts and their programs read, relative to the project's root. With this, watch
   * mode, `related` and `--changed` pass over a change to any other file. The sources of `bin` programs need not be listed.
   * @default every file
   */
  inputs?: string[]
  /** `.txtar` scripts are on unless this is `false`. */
  txtar?: boolean | TxtarOptions
  /** Annotated `.sh` tests are on unless this is `false`. */
  sh?: boolean | ShOptions
  /** ComputerCraft Lua tests are off unless this is given. */
  craftos?: boolean | CraftosOptions
  /**
   * Who judges semantic checks that have no recorded verdict: the `claude` command, or any program that reads a prompt
   * and prints an answer. Without it, nothing is ever sent to a model.
   */
  judge?: 'claude' | { command: string[]; model?: string } | false
  /** Ask the judge even where a verdict is recorded. */
  rejudge?: boolean
}
