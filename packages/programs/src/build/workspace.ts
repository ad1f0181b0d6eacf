import fs from 'node:fs'
import path from 'node:path'
import { isWithin, statOf } from '@testscript/runtime/files'
import * as packageMaps from 'resolve.exports'
import { isJavaScript, needsCompiling, sourceCandidates } from '../plan.ts'
import type { Configs, Package } from './configs.ts'
import { BuildError } from './errors.ts'
import { sourcesIn } from './sources-in.ts'

/** The conditions under which packages commonly export their sources. */
const SOURCE_CONDITION = /(?<=")(@[^"/]+\/)?([\w-]*(source|src)|dev|development)(?=":)/g
const BUILD_FOLDERS = ['dist', 'build', 'out']

/** Finds the sources behind what a package of the workspace exports. */
export class Workspace {
  readonly #configs: Configs
  readonly #names = new Map<string, string[]>()

  constructor(configs: Configs) {
    this.#configs = configs
  }

  /**
   * The source of what `subpath` means in a package, where a condition or a `tsconfig.json` tells. It starts with a dot
   * for `exports`, and with `#` for `imports`. Throws if nothing tells, and the build is older than the sources.
   */
  sourceOf(linked: Package, subpath: string, conditions: string[]): string | undefined {
    const custom = this.#tsconfigsOf(linked).flatMap(({ options }) => options.customConditions ?? [])
    const extra = subpath.startsWith('#')
      ? custom
      : [...custom, ...(JSON.stringify(linked.manifest.exports)?.match(SOURCE_CONDITION) ?? [])]
    const built = targetsOf(linked, subpath, conditions)
    const candidates = [
      ...[...targetsOf(linked, subpath, [...conditions, ...extra]), ...built].flatMap(sourceCandidates),
      ...built.flatMap((file) => this.#beforeBuild(linked, file)),
    ].filter((file) => needsCompiling(file) || !built.includes(file))
    const source = candidates.find(
      (file) => needsCompiling(file) && !/\.d\.[cm]?ts$/.test(file) && statOf(file)?.isFile(),
    )
    if (source) return fs.realpathSync.native(source)
    for (const file of [...built, ...candidates]) this.#configs.inputs.add(file)
    // What a package imports from elsewhere in itself, such as `vendor`, is written by hand.
    const mayBeBuilt = (file: string): boolean =>
      !subpath.startsWith('#') ||
      [...BUILD_FOLDERS, 'lib'].some((name) => isWithin(path.join(linked.directory, name), file))
    for (const file of built.filter(isJavaScript).filter(mayBeBuilt)) this.#refuseStale(linked, file)
    return undefined
  }

  /** The source that `tsc` compiles to a file. */
  sourceOfBuilt(linked: Package, built: string): string | undefined {
    const source = this.#beforeBuild(linked, built).find((file) => needsCompiling(file) && statOf(file)?.isFile())
    return source && fs.realpathSync.native(source)
  }

  #tsconfigsOf({ directory }: Package): ({ directory: string } & ReturnType<Configs['readTsconfig']>)[] {
    const names =
      this.#names.get(directory) ?? fs.readdirSync(directory).filter((name) => /^tsconfig.*\.json$/.test(name))
    this.#names.set(directory, names)
    return names.flatMap((name) => {
      try {
        return { directory, ...this.#configs.readTsconfig(path.join(directory, name)) }
      } catch {
        // A broken config is reported if it governs a source.
        return []
      }
    })
  }

  /** The files that `tsc` may have compiled to `built`. Without `rootDir`, it takes the folder that holds all sources. */
  #beforeBuild(linked: Package, built: string): string[] {
    return this.#tsconfigsOf(linked).flatMap(({ directory, options: { outDir, rootDir } }) => {
      // A bundler such as tsup has its own setting for the output, but `rootDir` still tells where the sources are.
      const outputs = [...(outDir ? [outDir] : []), ...(rootDir ? BUILD_FOLDERS : [])]
      const output = outputs.map((each) => path.resolve(directory, each)).find((each) => isWithin(each, built))
      if (!output) return []
      // It may also write `index.ts` as `index.mjs` or `index.cjs`.
      const relative = path.relative(output, built)
      const names = [relative, relative.replace(/\.[cm]js$/, '.js')].flatMap(sourceCandidates)
      const roots = rootDir ? [rootDir, 'src'] : ['src', '.', 'source', 'lib']
      return roots.flatMap((root) => names.map((name) => path.resolve(directory, root, name)))
    })
  }

  #refuseStale({ directory, manifest }: Package, built: string): void {
    const [top = ''] = path.relative(directory, built).split(path.sep)
    const folder = ['src', 'source'].find((name) => statOf(path.join(directory, name))?.isDirectory())
    if (top === folder) return
    // JavaScript beside `dist` is a source only in a folder for sources.
    const isSource = (file: string): boolean => needsCompiling(file) || (!!folder && BUILD_FOLDERS.includes(top))
    const sources = sourcesIn(path.join(directory, folder ?? '')).filter(isSource)
    for (const file of sources) this.#configs.inputs.add(file)
    // Only `exports` names a file exactly. Node may yet find what `main` means.
    const builtAt = statOf(built)?.mtimeMs ?? (manifest.exports ? 0 : Infinity)
    const newer = sources.find((file) => (statOf(file)?.mtimeMs ?? 0) > builtAt)
    if (!newer) return
    const [older, source] = [built, newer].map((file) => path.relative(directory, file))
    const fault = builtAt
      ? `the build of ${manifest.name} is older than its sources: ${source} changed after ${older}. Build it again`
      : `${manifest.name} has not been built: there is no ${older}. Build it`
    const advice = 'give its tsconfig.json a rootDir and an outDir, or its exports a "source" condition'
    throw new BuildError(`${fault}, or let it run from its sources: ${advice}`)
  }
}

/** The files that a package's manifest names for a subpath, whether they exist or not. */
function targetsOf({ directory, manifest }: Package, subpath: string, conditions: string[]): string[] {
  try {
    const mapped = packageMaps.resolve(manifest, subpath, { conditions, unsafe: true })
    const plain = subpath === '.' ? (manifest.main ?? 'index.js') : subpath
    const targets = mapped?.filter((target) => target.startsWith('./')) ?? [path.extname(plain) ? plain : `${plain}.js`]
    return targets.map((target) => path.resolve(directory, target))
  } catch {
    // The package does not export it, and Node says so.
    return []
  }
}
