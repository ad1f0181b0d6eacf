import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '@testscript/runtime'
import { isDependency, isJavaScript, needsCompiling, SOURCE_EXTENSIONS } from '../recipe.ts'
import type { Stamps } from '../stamps.ts'
import type { Facts } from './facts.ts'
import type { Graph } from './graph.ts'

// What a program reaches by a path rather than by an import: workers, plugins in a folder, and data.

const NOT_PROGRAM_FOLDER = /^(\..*|_*(tests?|mocks|fixtures)_*|node_modules|dist|build|coverage|testdata|spec)\/$/
const NOT_PROGRAM_FILE = /\.(d|test|spec|bench|config)\.[^.]+$/
/** A search for modules gives up past this many. */
const MOST_MODULES = 1000

export interface Reach {
  /** Modules that the program may start or import, and that must share the bundle's state if it does. The entry is first. */
  roots: Set<string>
  /** Dependencies' files that a `require` of Node's own loads. */
  required: string[]
  /** It may load its own modules in a way that a bundle cannot serve. */
  needsFiles: boolean
}

/** Adds the entry to the graph, and then all that it may reach. */
export function findReach(graph: Graph): Reach {
  const reach: Reach = { roots: new Set(), required: [], needsFiles: false }
  const addRoot = (file: string): void => {
    reach.roots.add(file)
    graph.add(file)
  }
  addRoot(graph.entry)
  const folders = new Set([path.dirname(graph.entry)])
  const searched = new Set<string>()
  const search = (directory: string): void => {
    if (searched.has(directory) || isDependency(`${directory}/`)) return
    searched.add(directory)
    for (const name of graph.inputs.stamps.list(directory)) {
      reach.needsFiles ||= reach.roots.size > MOST_MODULES
      if (reach.roots.size > MOST_MODULES || NOT_PROGRAM_FOLDER.test(name) || NOT_PROGRAM_FILE.test(name)) continue
      if (name.endsWith('/')) search(path.resolve(directory, name))
      else if (statOf(path.join(directory, name))?.isFile()) addRoot(fs.realpathSync(path.join(directory, name)))
    }
  }

  let importsAnything = false
  // A map visits what is added to it on the way.
  for (const [file, { code, facts }] of graph.modules) {
    reach.needsFiles ||= facts.needsOwnScope
    for (const { kind, isNative, specifier, argument } of facts.loads) {
      const prefix = /^['"`](\.\.?\/[^'"`$]*)/.exec(argument)?.[1]
      if (specifier !== undefined) {
        const found = isNative ? undefined : graph.resolve(specifier, file, kind)?.path
        if (found && !graph.isOwn(found)) reach.required.push(found)
        else reach.needsFiles ||= found !== undefined && graph.modules.has(found)
      } else if (kind === 'require') {
        const isBeside = prefix !== undefined || argument.includes('dirname')
        reach.needsFiles ||= isBeside && !/\.(json|node)\b/.test(argument)
      } else if (prefix === undefined) importsAnything = true
      else search(path.resolve(path.dirname(file), prefix.replace(/[^/]*$/, '')))
    }
    for (const target of pathsNamedBy(file, facts)) {
      const source = sourceAt(target, graph.inputs.stamps)
      const stats = statOf(target)
      if (source) addRoot(source)
      else if (stats?.isFile() && isJavaScript(target) && !isDependency(target) && /\bWorker\b|\bfork\b/.test(code))
        addRoot(fs.realpathSync(target))
      else if (stats?.isFile()) graph.inputs.files.add(target)
      else if (stats && !file.startsWith(path.join(target, '/'))) folders.add(target)
    }
    if (importsAnything) folders.forEach(search)
  }
  if (importsAnything) for (const file of graph.modules.keys()) reach.roots.add(file)
  return reach
}

/** Where the strings of a module lead from its own directory, if it ever asks where that is. */
function pathsNamedBy(file: string, { paths, metas, locations, requires }: Facts): string[] {
  if (metas.length + locations.size + requires.length === 0) return []
  const directory = path.dirname(file)
  // Such as `join(dirname, '..', 'data')`.
  const bases = paths.has('..') ? [directory, path.dirname(directory)] : [directory]
  return bases.flatMap((base) => [...paths].map((named) => path.resolve(base, named)))
}

/** The TypeScript that a path means, if it means any. */
function sourceAt(target: string, stamps: Stamps): string | undefined {
  const extension = path.extname(target)
  const meant = SOURCE_EXTENSIONS[extension]?.map((each) => target.slice(0, -extension.length) + each) ?? [target]
  return meant
    .filter((file) => needsCompiling(file) && !isDependency(file))
    .map((file) => stamps.note('link', file))
    .find((file) => file && statOf(file)?.isFile())
}
