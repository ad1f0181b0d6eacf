import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { shippedFile } from '@testscript/runtime'
import type { OutputChunk } from 'rolldown'
import type { Built } from '../cache.ts'
import { BUNDLE_FILE, isDependency, PRELOAD_FILE, type Recipe } from '../recipe.ts'
import type { Tools } from '../resolver.ts'
import type { Launch } from '../launcher/index.ts'
import { describeFailure, describeUnresolved } from './errors.ts'
import { ENTRY_ID, Graph, type Plan } from './graph.ts'
import { awaitsAtTopLevel, leaveOutside, packageOf } from './outside.ts'
import { findReach } from './roots.ts'
import { wrapAsScript } from './wrap.ts'

type Bundler = typeof import('rolldown')

/** Bundles a program or, where a bundle would not behave as the sources do, has it run from its files. */
export async function buildProgram(recipe: Recipe): Promise<Built> {
  const [bundler, tools] = (await Promise.all(
    [recipe.toolchain.bundler, recipe.toolchain.tools].map((file) => import(pathToFileURL(file).href)),
  )) as [Bundler, Tools]
  const graph = new Graph(tools, recipe)
  const attempt = (plan: Plan): Promise<OutputChunk> => bundle(bundler, recipe, graph, plan)
  const roots = new Set([recipe.entry])
  const files: Built['files'] = {}
  let error: Built['error']

  const chunk = recipe.bundle ? await bundleSafely(attempt, graph, tools, roots) : undefined
  if (chunk?.map) {
    const sources = chunk.map.sources.map((source) => pathToFileURL(path.resolve(recipe.root, source ?? '.')).href)
    files[BUNDLE_FILE] = wrapAsScript(tools, chunk.code)
    files[`${BUNDLE_FILE}.map`] = JSON.stringify({ version: 3, sources, names: [], mappings: chunk.map.mappings })
  } else {
    // The project's own modules alone, to learn what they are and whether the fault is theirs.
    error = await attempt({ roots: new Set([recipe.entry]), outside: 'all' }).then(() => undefined, describeFailure)
    const [missing] = graph.unresolved.toSorted((a, b) => a.importer.localeCompare(b.importer))
    error ??= missing && describeUnresolved(missing)
    const reach = findReach(graph, recipe.entry)
    const others = [...reach.roots, ...reach.required].filter((file) => !isDependency(file))
    if (others.length > 0) await attempt({ roots: new Set([recipe.entry, ...others]), outside: 'all' }).catch(() => {})
  }
  if (!error) {
    const launch: Launch = {
      ...recipe,
      roots: chunk ? [...roots] : [],
      isModule: graph.declaredModules.has(recipe.entry),
      loadsMore: !chunk || graph.loadsEagerly,
      starts: chunk?.imports.filter((id) => /^(node:)?(child_process|worker_threads)$/.test(id)) ?? [],
    }
    const launcher = JSON.stringify(shippedFile('dist/launcher.cjs'))
    files[PRELOAD_FILE] = `require(${launcher}).install(__dirname, ${JSON.stringify(launch)})\n`
  }
  return { files, error, inputs: [...graph.inputs.files], answers: graph.inputs.answers }
}

/** Each attempt may show more that belongs in the bundle, or outside it. Nothing if no bundle will do. */
async function bundleSafely(
  attempt: (plan: Plan) => Promise<OutputChunk>,
  graph: Graph,
  tools: Tools,
  roots: Set<string>,
): Promise<OutputChunk | undefined> {
  const [entry = ''] = roots
  const outside = new Set<string>()
  const seen = new Set<string>()
  for (;;) {
    const size = roots.size + outside.size
    const chunk = await attempt({ roots, outside }).catch(() => undefined)
    const reach = findReach(graph, entry)
    for (const file of graph.modules) seen.add(file)
    for (const file of reach.roots) roots.add(file)
    for (const file of reach.required) {
      if (isDependency(file)) graph.unsafe.add(packageOf(file))
      else if (graph.facts.has(file) || /\.[cm]?[jt]sx?$/.test(file)) return undefined
      else graph.inputs.files.add(file)
    }
    for (const directory of graph.unsafe) leaveOutside(directory, outside, graph.inputs)
    // A linked package that one outside the bundle depends on would be there twice.
    const linked = [...outside].filter((directory) => !isDependency(directory))
    const isShared = [...graph.facts.keys()].some((file) => linked.some((each) => file.startsWith(`${each}/`)))
    if (reach.needsFiles || isShared || graph.unresolved.length > 0) return undefined
    const isSettled = roots.size + outside.size === size
    if (!isSettled) continue
    // The bundle loads what is outside with `require`, which cannot wait.
    const left = graph.requiredModules.size > 0 ? [...seen].filter((file) => outside.has(packageOf(file))) : []
    return left.some((file) => awaitsAtTopLevel(tools, file)) ? undefined : chunk
  }
}

async function bundle({ rolldown }: Bundler, recipe: Recipe, graph: Graph, plan: Plan): Promise<OutputChunk> {
  const build = await rolldown({
    input: ENTRY_ID,
    cwd: recipe.root,
    platform: 'node',
    plugins: [graph.plugin(plan)],
    logLevel: 'silent',
    // Even a module that is marked to be kept whole would lose its dead branches.
    treeshake: !recipe.coverage,
    optimization: { inlineConst: false },
    transform: { target: `node${process.versions.node}` },
  })
  try {
    const { output } = await build.generate({
      format: 'esm',
      dir: recipe.root,
      codeSplitting: false,
      keepNames: true,
      minify: false,
      comments: false,
      sourcemap: 'hidden',
      sourcemapExcludeSources: true,
      postBanner: '/* The launcher calls this function. */',
    })
    return output[0]
  } finally {
    await build.close()
  }
}
