import fs from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import { statOf } from '@testscript/runtime'
import type { Resolver, Tools } from '../resolver.ts'
import { type Facts, FINDS_CALLER, readFacts, staticImportsOf } from './facts.ts'
import type { Inputs } from './inputs.ts'

/** Parsing is the slow part, and most files show at a glance that they need none. */
const WORTH_PARSING =
  /import\.meta|__dirname|__filename|\beval\(|\bmodule\.(?!exports)|\bmainModule\b|\brequire\s*\.|\b(require|import)\s*\((?!\s*(['"])[^'"]*\2\s*\))|[=(,?:|&]\s*require\s*[,;):|&\n]/
const STRICT = /^(['"]use strict|(import|export)\b)/m

interface Verdict {
  stamp: string
  isSafe?: boolean
  /** Set if it is safe only once it is rewritten. */
  facts?: Facts
  loading?: { awaits: boolean; imports: string[] }
}

/** By file. A watching process builds the same dependencies again and again. */
const verdicts = new Map<string, Verdict>()
/** By package, a file that was unfit for a bundle. Looking at that first saves an attempt. */
const culprits = new Map<string, string>()

/** The directory of the installed package that a file is part of. */
function packageOf(file: string): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? file
}

/** The packages that stay outside the bundle, for Node to load from where they are installed. */
export class Outside {
  readonly directories: Set<string> = new Set()
  readonly #tools: Tools
  readonly #inputs: Inputs

  constructor(tools: Tools, inputs: Inputs) {
    this.#tools = tools
    this.#inputs = inputs
  }

  has(file: string): boolean {
    return this.directories.has(packageOf(file))
  }

  /** Adds a file's package with all that it depends on, since a copy of those in the bundle would not share its state. */
  add(file: string): void {
    this.#addPackage(packageOf(file))
  }

  /** Adds a dependency's package if the file looks where it is, or loads code unseen. Says whether it is outside. */
  examine(file: string): boolean {
    if (this.has(file)) return true
    const suspects = [culprits.get(packageOf(file)) ?? file, file]
    const culprit = suspects.find((each) => (each === file || statOf(each)) && !this.#isSafe(each))
    if (!culprit) return false
    culprits.set(packageOf(file), culprit)
    this.add(file)
    return true
  }

  /** Whether any of these ES modules, or any that they import, awaits at its top level. */
  anyAwaits(modules: Iterable<string>, resolver: Resolver): boolean {
    const reached = new Set(modules)
    for (const file of reached) {
      const { awaits, imports } = (this.#verdictOf(file).loading ??= this.#readLoading(file))
      if (awaits) return true
      for (const specifier of imports.filter((each) => !isBuiltin(each))) {
        const found = resolver.resolve(specifier, file, 'import')
        if (found && String(found.moduleType) === 'module') reached.add(found.path)
      }
    }
    return false
  }

  #readLoading(file: string): NonNullable<Verdict['loading']> {
    const code = fs.readFileSync(file, 'utf8')
    const awaits = /\bawait\b/.test(code) && readFacts(this.#tools, file, code).awaitsAtTopLevel
    return { awaits, imports: staticImportsOf(this.#tools.parseSync(file, code).module) }
  }

  #verdictOf(file: string): Verdict {
    const stamp = this.#inputs.stamps.note('stat', file)
    let verdict = verdicts.get(file)
    if (verdict?.stamp !== stamp) verdicts.set(file, (verdict = { stamp }))
    return verdict
  }

  #isSafe(file: string): boolean {
    if (!/\.[cm]?js$/.test(file)) return /\.(json|[cm]?ts|[jt]sx)$/.test(file)
    const verdict = this.#verdictOf(file)
    const judge = (code: string): boolean => {
      if (code.includes('createRequire') || FINDS_CALLER.test(code)) return false
      if (STRICT.test(code) && !WORTH_PARSING.test(code)) return true
      const facts = readFacts(this.#tools, file, code)
      if (isSelfContained(facts)) return true
      if (isRelocatable(facts)) verdict.facts = facts
      return verdict.facts !== undefined
    }
    return (verdict.isSafe ??= judge(fs.readFileSync(file, 'utf8')))
  }

  /** What must be rewritten in a dependency's file that went into the bundle, if anything. */
  factsOf(file: string): Facts | undefined {
    return verdicts.get(file)?.facts
  }

  #addPackage(directory: string): void {
    if (this.directories.has(directory)) return
    this.directories.add(directory)
    const file = path.join(directory, 'package.json')
    if (!statOf(file)) return
    const manifest = JSON.parse(fs.readFileSync(file, 'utf8').trim()) as Record<string, object | undefined>
    const needed = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies }
    for (const name of Object.keys(needed)) {
      const found = this.#inputs.addPackage(name, directory)
      if (found) this.#addPackage(found)
    }
  }
}

/** Whether it is known to use nothing of the scope that Node gives a CommonJS module, `require` aside. */
function ignoresScope({ mainChecks, moduleUses, locations, needsOwnScope, isUnparsable }: Facts): boolean {
  return mainChecks.length + moduleUses.length + locations.size === 0 && !needsOwnScope && !isUnparsable
}

function isSelfContained(facts: Facts): boolean {
  const { metas, requires, loads } = facts
  const loadsUnseen = loads.some(({ specifier }) => specifier === undefined)
  return ignoresScope(facts) && metas.length + requires.length === 0 && !loadsUnseen
}

/** An ES module that only asks where it is, which the launcher can tell it, or looks for a `require` that it lacks. */
function isRelocatable(facts: Facts): boolean {
  const importsUnseen = facts.loads.some(({ kind, specifier }) => kind === 'import' && specifier === undefined)
  return ignoresScope(facts) && facts.isModule && !importsUnseen
}
