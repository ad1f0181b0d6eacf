import type { FormatSwitches } from '../formats.ts'

/** A program to test, with settings of its own. */
export interface BinOptions {
  /** A TypeScript source file, a JavaScript file or any executable. */
  entry: string
  /** Flags for Node, for a TypeScript or JavaScript entry. */
  nodeArgs?: string[]
  /**
   * True says that a bundler builds the program with its dependencies, so that it may do what bundlers allow.
   * False is plain Node with the types removed, and with no caches.
   */
  bundle?: boolean
}

type NamedPrograms = Record<string, string | BinOptions>

/** The plugin's options. None is required. Paths are relative to the project's root. */
export interface Options extends FormatSwitches {
  /**
   * The programs to test, by the name that scripts call them. Each is put on `PATH`, and is a command in `.txtar`.
   * A folder stands for all the executables in it, and a list may hold both folders and names.
   * @example { greet: './src/cli.ts' }
   * @example ['./libexec', { greet: './src/cli.ts' }]
   */
  bin?: string | NamedPrograms | (string | NamedPrograms)[]
  /** Variables for every script. Values expand `$WORK`, `$PATH` and the other defaults. */
  env?: Record<string, string>
  /** Values for `[name]` in `.txtar`. They override the built-in conditions. */
  conditions?: Record<string, boolean>
  /** The path of a module that default-exports `defineSetup({ setup, commands, conditions })`. */
  setup?: string
  /**
   * The files, folders and globs that scripts and their programs read, relative to the project's root. With this, watch
   * mode, `related` and `--changed` pass over a change to any other file. The sources of `bin` programs need not be listed.
   * @default every file
   */
  inputs?: string[]
  /**
   * Keep the work directories, and print where they are.
   * @default false
   */
  keepWork?: boolean
  /**
   * Who judges semantic checks that have no recorded verdict: the `claude` command, or any program that reads a prompt
   * and prints an answer. Without it, nothing is ever sent to a model.
   */
  judge?: 'claude' | { command: string[]; model?: string } | false
  /** Ask the judge even where a verdict is recorded. */
  rejudge?: boolean
}
