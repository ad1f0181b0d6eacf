import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { shippedFile } from '@testscript/runtime/files'
import { type Launch, processContext } from '@testscript/runtime/process'
import type { Graph } from './build/graph.ts'
import { Pack } from './pack.ts'
import { INTERNALS_FLAG, LOADER_FLAGS, type Plan, PLAN_FILE, type Recipe } from './plan.ts'

/** The newest Node whose loader the launcher has been tested with. A newer one gets only public hooks. */
const NEWEST_KNOWN_NODE = 26

interface LaunchOptions {
  name: string
  nodeArgs: string[]
  coverage: string | undefined
}

/** JavaScript runs as it is, since that is what the project ships. */
export function launchAsIs({ entry, nodeArgs }: { entry: string; nodeArgs: string[] }, coverage?: string): Launch {
  if (!coverage) return { file: process.execPath, args: [...nodeArgs, entry], env: {} }
  fs.mkdirSync(coverage, { recursive: true })
  const args = [...nodeArgs, `--require=${shippedFile('dist/covered.cjs')}`, entry]
  return { file: process.execPath, args, env: { NODE_V8_COVERAGE: coverage } }
}

/** Writes what the launcher needs. Node is given the real entry, and the launcher as a preload. */
export function launchCompiled(start: LaunchOptions, recipe: Recipe, graph: Graph): Launch & { notes: string[] } {
  const { name, nodeArgs } = start
  const directory = processContext().makeDirectory()
  const preload = path.join(directory, 'preload.cjs')
  const isKnown = Number.parseInt(process.versions.node) <= NEWEST_KNOWN_NODE
  const flags = [...(isKnown ? [INTERNALS_FLAG] : []), `--require=${preload}`]
  // Each build has a folder of its own, since counts can be read only against the code that produced them.
  if (start.coverage) fs.mkdirSync(start.coverage, { recursive: true })
  const coverage = start.coverage && fs.mkdtempSync(path.join(start.coverage, 'node-'))

  const pack = Pack.write<Plan>((add) => {
    const modules: Plan['modules'] = {}
    for (const [file, { code, mappings, ...rest }] of graph.modules)
      modules[file] = { ...rest, parts: [add(graph.compiler.read(file)), add(code), add(mappings)] }
    const linked = [...graph.compiler.resolver.linked]
    const home = graph.compiler.resolver.tested?.directory ?? recipe.root
    return { recipe, redirects: graph.redirects, modules, linked, home, flags, coverage }
  })
  fs.writeFileSync(path.join(directory, PLAN_FILE), pack)
  fs.writeFileSync(preload, `require(${JSON.stringify(shippedFile('dist/launcher.cjs'))}).install(__dirname)\n`)

  const reasons = [
    !isKnown && `Node ${process.versions.node} is newer than this version of vitest-testscript knows`,
    LOADER_FLAGS.test(nodeArgs.join(' ')) && 'its nodeArgs load a module first, which may change how imports resolve',
  ].filter((reason) => reason && recipe.bundle !== false)
  // Node starts four threads for V8 however few the processors are.
  const threads = `--v8-pool-size=${Math.min(4, os.availableParallelism())}`
  return {
    file: process.execPath,
    args: [threads, ...flags, ...nodeArgs, recipe.entry],
    env: coverage ? { NODE_V8_COVERAGE: coverage } : {},
    notes: reasons.map((reason) => `bin.${name} starts more slowly, because ${reason}.`),
  }
}
