import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '@testscript/runtime'
import type { Tools } from '../resolver.ts'
import { type Facts, readFacts } from './facts.ts'
import type { Inputs } from './inputs.ts'

// Which dependencies stay outside the bundle, for Node to load from where they are installed.

/** Parsing is the slow part, and most files show at a glance that they need none. */
const WORTH_PARSING =
  /import\.meta|__dirname|__filename|createRequire|\beval\(|\bmodule\.(?!exports)|\bmainModule\b|\brequire\s*\.|\b(require|import)\s*\((?!\s*(['"])[^'"]*\2\s*\))|[=(,?:|&]\s*require\s*[,;):|&\n]/
const STRICT = /^(['"]use strict|(import|export)\b)/m

/** By file, with its stamp. A watching process builds the same dependencies again and again. */
const verdicts = new Map<string, { stamp: string; isSafe: boolean }>()

/** The directory of the installed package that a file is part of. */
export function packageOf(file: string): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? file
}

/** Whether a dependency's file would do the same in a bundle: it neither looks where it is nor loads code unseen. */
export function isSafeToBundle(tools: Tools, file: string, stamp: string): boolean {
  if (!/\.[cm]?js$/.test(file)) return /\.(json|[cm]?ts|[jt]sx)$/.test(file)
  let verdict = verdicts.get(file)
  if (verdict?.stamp !== stamp) {
    const code = fs.readFileSync(file, 'utf8')
    const isPlain = STRICT.test(code) && !WORTH_PARSING.test(code)
    const isSafe = isPlain || (!code.includes('createRequire') && isSelfContained(readFacts(tools, file, code)))
    verdicts.set(file, (verdict = { stamp, isSafe }))
  }
  return verdict.isSafe
}

function isSelfContained(facts: Facts): boolean {
  const { metas, requires, mainChecks, moduleUses, locations, loads } = facts
  const uses = metas.length + requires.length + mainChecks.length + moduleUses.length + locations.size
  return (
    uses === 0 && !facts.needsOwnScope && !facts.isUnparsable && loads.every(({ specifier }) => specifier !== undefined)
  )
}

/** Adds a package to `outside` with all that it depends on, since a copy of those in the bundle would not share its state. */
export function leaveOutside(directory: string, outside: Set<string>, inputs: Inputs): void {
  if (outside.has(directory)) return
  outside.add(directory)
  const file = path.join(directory, 'package.json')
  if (!statOf(file)) return
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8').trim()) as Record<string, object | undefined>
  const needed = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies }
  for (const name of Object.keys(needed)) {
    const found = inputs.addPackage(name, directory)
    if (found) leaveOutside(found, outside, inputs)
  }
}

export function awaitsAtTopLevel(tools: Tools, file: string): boolean {
  if (!/\.m?js$/.test(file)) return false
  const code = fs.readFileSync(file, 'utf8')
  return /\bawait\b/.test(code) && readFacts(tools, file, code).awaitsAtTopLevel
}
