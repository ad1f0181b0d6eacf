import { FLAGS } from './flags.ts'

const INTRODUCTION = `Usage: vitest-testscript [paths…] [flags…]

Runs .txtar scripts and annotated .sh tests with Vitest, once. It uses your Vitest config if there is one.
A path is a script, a folder or any part of a path. A script that you name runs even if the globs do not match it.

Subcommands:
  init [FILE]              find the package's programs, add the plugin to the config, and write a first script
  check [paths…]           report mistakes in scripts without running them
  refs [clause] [paths…]   list .sh tests by POSIX clause; with --shell, run them and tabulate the passes
  record PROGRAM [ARGS…]   answer a program's prompts by hand, and get a script that replays them (--out FILE,
                           and --include FILE for a script that first sets up its files and stubs)
  pack DIR                 print a folder as the sections of a script
  unpack FILE [DIR]        write a script's sections into a folder, never overwriting
  lsp                      start the language server, for an editor
  craftos [--cli] [flags…] launch CraftOS-PC with the project's mounts`

const CLOSING = `Other flags are passed to Vitest, such as --watch, --coverage, --inspect-brk, --reporter, --shard, --bail and -t.

Exit status: 0 if all passed, 1 if a test failed or none was found, 2 for bad usage.`

export function helpText(): string {
  const groups = new Map<string, string[]>()
  for (const [name, { value, short, group, help }] of Object.entries(FLAGS)) {
    const form = `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`
    groups.set(group, [...(groups.get(group) ?? []), `  ${form.padEnd(24)} ${help}`])
  }
  return [INTRODUCTION, ...[...groups].map(([group, lines]) => [`${group}:`, ...lines].join('\n')), CLOSING].join(
    '\n\n',
  )
}
