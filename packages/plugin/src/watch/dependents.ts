import path from 'node:path'
import { formatLoader, type FormatName, type Settings } from '@testscript/engine'
import { programInputs } from '@testscript/programs'
import { withSlashes } from '@testscript/runtime/files'
import { type Format, readSource } from '@testscript/runtime/format'
import type { TestProject } from 'vitest/node'
import { importedFiles } from './imports.ts'
import { DeclaredInputs, isUnder, withTarget } from './inputs.ts'

/** Files that decide what is installed, how it is compiled and which variables it gets. */
const CONFIGURATION =
  /\/(package\.json|package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|[jt]sconfig[^/]*\.json|\.env[^/]*)$/

/** What is known of one script without running it. */
interface ScriptFacts {
  bytes: Buffer
  /** Itself, and the files and folders that its format uses for it. */
  files: string[]
  declared: DeclaredInputs | undefined
}

/**
 * Which scripts to run again when a file changes. Watch mode, `related` and `--changed` all ask this.
 *
 * Nothing tells what a program will read, so a script depends on every file unless inputs are declared for it.
 */
export class Dependents {
  readonly #project: TestProject
  readonly #settings: Settings
  readonly #scripts: ReadonlyMap<string, FormatName>
  readonly #loadFormat: (name: FormatName) => Promise<Format>
  readonly #facts = new Map<string, ScriptFacts>()
  #declared: DeclaredInputs | undefined
  /** What the programs, the setup module and the config are made from. It only grows, since a failed build may list less. */
  readonly #shared = new Set<string>()

  constructor(project: TestProject, settings: Settings, scripts: ReadonlyMap<string, FormatName>) {
    this.#project = project
    this.#settings = settings
    this.#scripts = scripts
    this.#loadFormat = formatLoader(settings)
  }

  /** Learns what the scripts declare now. */
  async readScripts(): Promise<void> {
    const { inputs, root } = this.#settings
    this.#declared = inputs && new DeclaredInputs(inputs, root)
    for (const [script, name] of this.#scripts) {
      if (!this.#facts.has(script)) this.#facts.set(script, readFacts(script, await this.#loadFormat(name), root))
    }
  }

  /** Learns what all scripts share now. That builds the programs, so the next run finds them ready. */
  async readShared(): Promise<void> {
    const { vitest, vite } = this.#project
    const { setup } = this.#settings
    const files = [
      ...(await programInputs(this.#settings)).values(),
      await importedFiles(this.#project, setup === undefined ? [] : [setup]),
      vite.config.configFileDependencies,
      vitest.vite.config.configFileDependencies,
    ]
    for (const file of files.flat()) this.#shared.add(withSlashes(file))
  }

  /** Call when a file has changed. What was read from it is read again by `readScripts`. */
  forget(file: string): void {
    for (const [script, { files }] of this.#facts) if (files.includes(file)) this.#facts.delete(script)
  }

  /** The entries of the `inputs` option that name nothing. */
  get missing(): string[] {
    return this.#declared?.missing ?? []
  }

  /** What must be watched even if it lies outside the project. */
  get files(): string[] {
    const own = [...this.#facts.values()].flatMap(({ files, declared }) => [...files, ...(declared?.bases ?? [])])
    return [...new Set([...this.#shared, ...(this.#declared?.bases ?? []), ...own])]
  }

  /** Whether every script depends on `file`, whatever is declared. */
  isShared(file: string): boolean {
    return this.#shared.has(file) || CONFIGURATION.test(file)
  }

  /** Whether a change to `changed` concerns a test that has no script, and so no header. */
  concerns(changed: string, isTest: boolean): boolean {
    return this.isShared(changed) || (!isTest && (this.#declared?.covers(changed) ?? true))
  }

  /** The scripts that depend on `changed`. `isTest` says that it is a script or another test file. */
  of(changed: string, isTest: boolean): string[] {
    const scripts = [...this.#scripts.keys()]
    if (this.isShared(changed)) return scripts
    const found = new Set(scripts.filter((script) => this.#depends(script, changed, isTest)))
    // Saving one test does not rerun them all, only the scripts that mention its name, and those that mention theirs.
    const names = new Set(isTest ? [path.basename(changed)] : [])
    for (const name of names) {
      for (const script of scripts.filter((each) => this.#facts.get(each)?.bytes.includes(name))) {
        found.add(script)
        names.add(path.basename(script))
      }
    }
    return [...found]
  }

  #depends(script: string, changed: string, isTest: boolean): boolean {
    const facts = this.#facts.get(script)
    if (!facts || facts.files.includes(changed)) return true
    if (isTest) return facts.declared?.names(changed) ?? false
    // Recorded verdicts lie beside the script, under its name.
    if (changed.startsWith(`${withSlashes(script)}.`)) return true
    if (facts.files.some((file) => isUnder(file, changed) || isUnder(changed, file))) return true
    const lists = [this.#declared, facts.declared].filter((list) => list !== undefined)
    return lists.length === 0 || lists.some((list) => list.covers(changed))
  }
}

function readFacts(script: string, format: Format, root: string): ScriptFacts {
  try {
    const source = readSource(script)
    const { files = [], declared } = format.inputs?.(source, root) ?? {}
    return {
      bytes: source.bytes,
      files: [script, ...files].flatMap(withTarget),
      declared: declared && new DeclaredInputs(declared, root),
    }
  } catch {
    // Running it says why it cannot be read.
    return { bytes: Buffer.alloc(0), files: [withSlashes(script)], declared: undefined }
  }
}
