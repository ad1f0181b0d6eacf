import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Program } from '../case/host.ts'
import type { CaseRun } from '../case/run-case.ts'
import { processContext } from '../cleanup/process-context.ts'
import { ScriptError } from '../errors.ts'
import { ancestors, statOf } from '../files.ts'
import { type Launch, platform } from '../platform/index.ts'
import { findProgram, programKind } from '../process/lookup.ts'
import type { Command } from '../process/spawn.ts'
import { ownFolders } from './own-folders.ts'

type Programs = ReadonlyMap<string, Program>

const sharedDirectories = new WeakMap<Programs, string>()

const foldersOfPrograms = new WeakMap<Programs, Map<string, string>>()

/** The registered programs as one case sees them: a directory of launchers, and the scripts' own folders. */
export class ProgramDirectory {
  /** What goes first on `PATH`. None if there are no programs. */
  readonly path: string | undefined
  readonly #directory: string | undefined
  readonly #programs: Programs

  constructor(run: CaseRun) {
    const programs = (this.#programs = run.host.programs)
    const launches = [...programs].flatMap(([name, each]): [string, Launch][] =>
      'error' in each ? [] : [[name, each]],
    )
    const folders = foldersOfPrograms.get(programs) ?? ownFolders(launches, run.host.inherited.PATH)
    foldersOfPrograms.set(programs, folders)
    const broken = [...programs].flatMap(([name, program]) => ('error' in program ? [{ name, ...program }] : []))
    if (broken.length > 0) {
      // A script may start a program through any number of others, and swallow its failure. So the launcher of a broken
      // program leaves a mark when it runs, in a directory that belongs to this case.
      const directory = (this.#directory = writeLaunchers(run.scope.mkdir('bin'), programs))
      // The mark cannot be left here, so there would be no telling whether the script needed the program.
      if (!canRunFrom(directory)) throw copyOf(broken[0]?.error ?? unusableDirectory())
      run.onFinish(() => {
        const needed = broken.filter(({ name }) => fs.existsSync(markOf(directory, name)))
        // Whatever else went wrong followed from this. Equal errors are reported once for all scripts.
        if (needed.length > 0) run.errors.splice(0, Infinity, ...needed.map(({ error }) => copyOf(error)))
      })
    } else if (programs.size > 0) {
      this.#directory = sharedDirectories.get(programs) ?? shareLaunchers(programs, run.host.root)
      sharedDirectories.set(programs, this.#directory)
    }
    this.path = this.#directory && [this.#directory, ...new Set(folders.values())].join(path.delimiter)
  }

  /** `searchPath`, with these directories put first if one of the names would otherwise lead elsewhere, or nowhere. */
  putFirst(searchPath: string, cwd: string): string {
    const own = this.path
    if (own === undefined || searchPath.startsWith(own + path.delimiter)) return searchPath
    const isFound = (name: string): boolean => findProgram(name, searchPath, cwd) === findProgram(name, own, cwd)
    return [...this.#programs.keys()].every(isFound)
      ? searchPath
      : [own, searchPath].filter(Boolean).join(path.delimiter)
  }

  /** Where `command` would only run one of our launchers, the command that the launcher would run. */
  shortcut(command: Command): Command {
    const name = path.basename(command.file, platform.executableSuffix)
    const program = path.dirname(command.file) === this.#directory ? this.#programs.get(name) : undefined
    if (!program || isLinked(program)) return command
    if ('error' in program) {
      fs.writeFileSync(markOf(path.dirname(command.file), name), '')
      throw copyOf(program.error)
    }
    const env = { ...command.env, ...program.env }
    const countsInto = program.env.NODE_V8_COVERAGE
    return { ...command, file: program.file, args: [...program.args, ...command.args], env, countsInto }
  }
}

/** A shell passes over a launcher that it may not run, and goes on to whatever else has that name on `PATH`. */
function canRunFrom(directory: string): boolean {
  const probe = path.join(directory, '.probe')
  try {
    if (!statOf(probe)) fs.writeFileSync(probe, '', { mode: 0o555 })
    fs.accessSync(probe, fs.constants.X_OK)
    return !directory.includes(path.delimiter)
  } catch {
    return false
  }
}

function unusableDirectory(): ScriptError {
  const why = `the temporary folder is mounted noexec, or has "${path.delimiter}" in its path`
  return new ScriptError('setup', `the programs in bin cannot be put on PATH: ${why}; set TMPDIR to another folder`)
}

/** Writes the launchers among the temporary files or, if nothing may be run from there, in the project's cache. */
function shareLaunchers(programs: Programs, root: string): string {
  const temporary = processContext().makeDirectory()
  if (canRunFrom(temporary)) return writeLaunchers(temporary, programs)
  const modules = ancestors(root)
    .map((folder) => path.join(folder, 'node_modules'))
    .find((folder) => statOf(folder))
  if (modules === undefined) throw unusableDirectory()
  // Named after what it holds, so that runs can share it.
  const directory = path.join(
    modules,
    '.cache/vitest-testscript',
    `bin-${hash('sha1', JSON.stringify([[...programs], [...(foldersOfPrograms.get(programs) ?? [])]]))}`,
  )
  fs.mkdirSync(path.dirname(directory), { recursive: true })
  const draft = writeLaunchers(fs.mkdtempSync(`${directory}-`), programs)
  try {
    fs.renameSync(draft, directory)
  } catch {
    fs.rmSync(draft, { recursive: true })
  }
  if (!canRunFrom(directory)) throw unusableDirectory()
  return directory
}

function copyOf({ message, frames }: ScriptError): ScriptError {
  return new ScriptError('setup', message, { frames })
}

function markOf(directory: string, name: string): string {
  return path.join(directory, `.${name}.needed`)
}

/** A binary with no extra arguments or variables is started through its launcher, so that it sees its registered name. */
function isLinked(program: Program): boolean {
  if ('error' in program || program.args.length + Object.keys(program.env).length > 0) return false
  return programKind(program.file) === 'binary'
}

/** What runs in place of a program that is missing or did not build. Its arguments are the mark and the name. */
const UNAVAILABLE = `
require('node:fs').writeFileSync(process.argv[1], '')
console.error(process.argv[2], 'is not available')
process.exitCode = 127`

function writeLaunchers(directory: string, programs: Programs): string {
  for (const [name, program] of programs) {
    if (foldersOfPrograms.get(programs)?.has(name)) continue
    const args = ['--eval', UNAVAILABLE, '--', markOf(directory, name), name]
    const unavailable = { file: process.execPath, args, env: { NODE_OPTIONS: '' } }
    platform.writeLauncher(directory, name, 'error' in program ? unavailable : program)
  }
  return directory
}
