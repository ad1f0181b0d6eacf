import path from 'node:path'
import { statOf } from '@testscript/runtime'
import { isDependency, needsCompiling, SOURCE_EXTENSIONS } from '../recipe.ts'
import type { Stamps } from '../stamps.ts'
import type { Graph } from './graph.ts'

// What a program reaches by a path rather than by an import: workers, plugins in a folder, and data.

const NOT_PROGRAM_FOLDER = /^(\..*|_*(tests?|mocks|fixtures)_*|node_modules|dist|build|coverage|testdata|spec)\/$/
const NOT_PROGRAM_FILE = /\.(d|test|spec|bench|config)\.[^.]+$/
/** A search for modules gives up past this many. */
const MOST_MODULES = 1000

export interface Reach {
  /** Modules that the program may start or import, and that must share the bundle's state if it does. */
  roots: string[]
  /** Files that a `require` of Node's own loads. */
  required: string[]
  /** It may load its own modules in a way that a bundle cannot serve. */
  needsFiles: boolean
}

export function findReach(graph: Graph, entry: string): Reach {
  const { inputs, facts, modules } = graph
  const reach: Reach = { roots: [], required: [], needsFiles: false }
  const folders = new Set<string>()
  const searched = new Set<string>()
  let importsAnything = false
  for (const [file, { loads, paths, metas, locations, requires, needsOwnScope }] of facts) {
    reach.needsFiles ||= needsOwnScope
    const directory = path.dirname(file)
    for (const { kind, isNative, specifier, argument } of loads) {
      const prefix = /^['"`](\.\.?\/[^'"`$]*)/.exec(argument)?.[1]
      if (specifier !== undefined) {
        const found = isNative ? undefined : graph.resolve(specifier, file, kind)
        if (found) reach.required.push(found.path)
      } else if (kind === 'require') {
        reach.needsFiles ||= (prefix !== undefined || argument.includes('dirname')) && !/\.(json|node)\b/.test(argument)
      } else if (prefix === undefined) importsAnything = true
      else searched.add(path.resolve(directory, prefix.replace(/[^/]*$/, '')))
    }
    if (metas.length + locations.size + requires.length === 0) continue
    for (const named of paths) {
      // Such as `join(dirname, '..', 'data')`.
      for (const base of paths.has('..') ? [directory, path.dirname(directory)] : [directory]) {
        const target = path.resolve(base, named)
        const source = sourceAt(target, inputs.stamps)
        if (source) reach.roots.push(source)
        else if (statOf(target)?.isFile()) inputs.files.add(target)
        else if (statOf(target) && !`${file}/`.startsWith(path.join(target, '/'))) folders.add(target)
      }
    }
  }
  if (importsAnything) {
    reach.roots.push(...[...modules].filter((file) => facts.has(file)))
    for (const folder of [path.dirname(entry), ...folders]) searched.add(folder)
  }
  for (const folder of searched) addSources(folder, inputs.stamps, reach.roots)
  reach.needsFiles ||= reach.roots.length > MOST_MODULES
  return reach
}

/** The TypeScript that a path means, if it means any. */
function sourceAt(target: string, stamps: Stamps): string | undefined {
  const extension = path.extname(target)
  const meant = SOURCE_EXTENSIONS[extension]?.map((each) => target.slice(0, -extension.length) + each) ?? [target]
  return meant
    .filter((file) => needsCompiling(file) && !isDependency(file))
    .map((file) => stamps.note('link', file))
    .find(Boolean)
}

function addSources(directory: string, stamps: Stamps, found: string[]): void {
  for (const name of found.length > MOST_MODULES || isDependency(`${directory}/`) ? [] : stamps.list(directory)) {
    if (NOT_PROGRAM_FOLDER.test(name) || NOT_PROGRAM_FILE.test(name)) continue
    if (name.endsWith('/')) addSources(path.resolve(directory, name), stamps, found)
    else found.push(path.join(directory, name))
  }
}
