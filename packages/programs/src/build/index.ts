import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { shippedFile } from '@testscript/runtime'
import type { OutputChunk } from 'rolldown'
import type { Built } from '../cache.ts'
import type { Launch } from '../launcher/index.ts'
import { BUNDLE_FILE, isDependency, PRELOAD_FILE, type Recipe } from '../recipe.ts'
import type { Tools } from '../resolver.ts'
import { digest } from '../stamps.ts'
import { Attempt, type Bundler } from './attempt.ts'
import { describeFailure, describeUnresolved } from './errors.ts'
import { Graph } from './graph.ts'
import { Outside } from './outside.ts'
import { findReach, type Reach } from './reach.ts'
import { wrapAsScript } from './wrap.ts'

interface Build {
  recipe: Recipe
  bundler: Bundler
  tools: Tools
  graph: Graph
  reach: Reach
}

/** Bundles a program or, where a bundle would not behave as the sources do, has it run from its files. */
export async function buildProgram(recipe: Recipe): Promise<Built> {
  const [bundler, tools] = (await Promise.all(
    [recipe.toolchain.bundler, recipe.toolchain.tools].map((file) => import(pathToFileURL(file).href)),
  )) as [Bundler, Tools]
  const graph = new Graph(tools, recipe)
  const build = { recipe, bundler, tools, graph, reach: findReach(graph) }
  const bundled = recipe.bundle && !build.reach.needsFiles ? await bundleSafely(build) : undefined
  const error = bundled ? undefined : await findError(build)

  const files: Built['files'] = {}
  if (bundled) {
    const { code, map } = bundled.chunk
    const sources = map?.sources.map((source) => pathToFileURL(path.resolve(recipe.root, source ?? '.')).href)
    files[BUNDLE_FILE] = wrapAsScript(tools, code)
    files[`${BUNDLE_FILE}.map`] = JSON.stringify({ version: 3, sources, names: [], mappings: map?.mappings })
  }
  if (!error) {
    const launch: Launch = {
      ...recipe,
      bundle: bundled !== undefined,
      roots: [...build.reach.roots],
      isModule: bundled?.attempt.declaredModules.has(recipe.entry) ?? false,
      loadsMore: bundled?.attempt.loadsEagerly ?? true,
      starts: ['child_process', 'worker_threads'].filter((id) => bundled?.attempt.builtins.has(id)),
    }
    files[PRELOAD_FILE] = preloadFor(launch)
  }
  return { files, error, inputs: [...graph.inputs.files], foreign: graph.foreign, answers: graph.inputs.answers }
}

function preloadFor(launch: Launch): string {
  const launcher = shippedFile('dist/launcher.cjs')
  const boot = fs.readFileSync(shippedFile('dist/boot.cjs'), 'utf8')
  // V8 tells a stale code cache only by the length of the text. With its digest here, a new launcher gets a new directory.
  const version = digest(fs.readFileSync(launcher, 'utf8'))
  return `${boot}exports.boot(${JSON.stringify(launcher)}, __dirname, ${JSON.stringify(launch)}) // ${version}\n`
}

/** An attempt may show that a package does not belong in the bundle after some of it went in. Nothing if none will do. */
async function bundleSafely(build: Build): Promise<{ chunk: OutputChunk; attempt: Attempt } | undefined> {
  const { recipe, bundler, tools, graph, reach } = build
  const outside = new Outside(tools, graph.inputs)
  for (const file of reach.required) outside.add(file)
  for (;;) {
    const attempt = new Attempt(graph, outside)
    const chunk = await attempt.run(bundler, recipe, [...reach.roots]).catch(() => undefined)
    if (attempt.bundled.some((file) => outside.has(file))) continue
    // A linked package that one outside the bundle depends on would be there twice.
    const linked = [...outside.directories].filter((directory) => !isDependency(directory))
    const isShared = [...graph.modules.keys()].some((file) => linked.some((each) => file.startsWith(`${each}/`)))
    if (!chunk || isShared || attempt.unresolved.length > 0) return undefined
    // The bundle loads what is outside with `require`, which cannot wait.
    return outside.anyAwaits(attempt.requiredModules, graph.resolver) ? undefined : { chunk, attempt }
  }
}

/** Bundles only what the entry itself imports of the project, to learn whether the fault is there. */
async function findError({ recipe, bundler, graph }: Build): Promise<Built['error']> {
  const attempt = new Attempt(graph)
  const error = await attempt.run(bundler, recipe, [recipe.entry]).then(() => undefined, describeFailure)
  const [missing] = attempt.unresolved.toSorted((a, b) => a.importer.localeCompare(b.importer))
  return error ?? (missing && describeUnresolved(missing))
}
