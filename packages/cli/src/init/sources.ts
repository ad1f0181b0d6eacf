import fs from 'node:fs'
import path from 'node:path'
import { isWithin, statOf } from '@testscript/runtime/files'
import { bundledFrom, bundlesDependencies } from './bundlers.ts'
import { type Declared, readJson } from './packages.ts'

const EXTENSIONS = ['.ts', '.mts', '.tsx', '.cts', '.js', '.mjs', '.jsx', '.cjs']
const BUILD_FOLDER = /^(dist|build|lib|out|output|\.output|distribution|compiled)$/
/** A file in `bin` that is no longer than this may be there only to load the real program. */
const LONGEST_LOADER = 2000

/** What to register for a program. */
export interface Entry {
  file: string
  /** It is, or it loads, the output of a build for which no source was found. */
  needsBuild: boolean
  /** It is bundled with its dependencies, or it calls into a build, and with this option runs the sources of that. */
  bundle?: true
}

function firstFile(stems: string[]): string | undefined {
  return stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)).find((file) => statOf(file)?.isFile())
}

/** The folder of build output that holds `file`, if one does, and the folders where its sources may be. */
function buildOf(folder: string, file: string): { output: string; inputs: string[]; isDeclared: boolean } | undefined {
  type Tsconfig = { compilerOptions?: { outDir?: string; rootDir?: string } }
  const { outDir, rootDir } = readJson<Tsconfig>(path.join(folder, 'tsconfig.json'))?.compilerOptions ?? {}
  const [top = ''] = path.relative(folder, file).split(path.sep)
  const isInOutDir =
    outDir !== undefined && path.resolve(folder, outDir) !== folder && isWithin(path.resolve(folder, outDir), file)
  if (!isInOutDir && !BUILD_FOLDER.test(top)) return undefined
  const inputs = [rootDir ?? 'src', 'src', 'source', '.'].map((each) => path.resolve(folder, each))
  return {
    output: path.resolve(folder, isInOutDir ? outDir : top),
    inputs,
    isDeclared: isInOutDir || rootDir !== undefined,
  }
}

/** The source from which a build makes `file`, going by the usual layouts. */
function sourceOf(folder: string, file: string, isBin: boolean): string | undefined {
  const build = buildOf(folder, file)
  if (!build) return undefined
  const stem = path.relative(build.output, file).replace(/(\.(min|bundle|esm|cjs))?\.[cm]?js$/, '')
  const steps = stem.split(path.sep)
  // A build may add a folder for the module format, as in `dist/esm/cli.js`, or drop one, as bundlers do.
  const stems = [...steps.keys()].map((start) => path.join(...steps.slice(start)))
  const nested = ['bin', 'cli', 'commands', 'node'].map((each) => path.join(each, path.basename(stem)))
  const candidates = [...stems, ...nested].flatMap((each) => [each, path.join(each, 'index')])
  const usual = isBin ? ['cli', 'bin', 'main', path.join('cli', 'index')] : []
  return firstFile([...candidates, ...usual].flatMap((each) => build.inputs.map((input) => path.join(input, each))))
}

/** For a short file: the relative imports in it, and whether it does nothing but load one of them. */
function readLoader(file: string): { imports: string[]; onlyLoads: boolean } {
  const stats = statOf(file)
  const text = stats?.isFile() && stats.size <= LONGEST_LOADER ? fs.readFileSync(file, 'utf8') : ''
  const code = text.replace(/^#!.*|^\s*\/\/.*|\/\*[^]*?\*\/|(['"])use strict\1;?/gm, '').trim()
  const imports = [...code.matchAll(/\b(?:import|from|require)\s*\(?\s*['"](\.{1,2}\/[^'"]*)['"]/g)]
  return {
    imports: imports.map(([, specifier = '']) => path.resolve(path.dirname(file), specifier)),
    onlyLoads:
      imports.length === 1 && /^(await\s+|void\s+)?(import|require)\s*\(?\s*['"][^'"]*['"]\s*\)?;?$/.test(code),
  }
}

/** The source of a program if it can be found, so that tests need no build, and else what its package declares. */
export function entryOf({ folder, file }: Declared): Entry {
  const source = bundledFrom(folder, file) ?? sourceOf(folder, file, true)
  const fromSource = (each: string): Entry => ({
    file: each,
    needsBuild: false,
    ...(bundlesDependencies(folder, each) && { bundle: true }),
  })
  if (source) return fromSource(source)
  const { imports, onlyLoads } = readLoader(file)
  const loaded = onlyLoads ? sourceOf(folder, imports[0] ?? '', false) : undefined
  if (loaded) return fromSource(loaded)
  // Plain JavaScript is often written in `lib`.
  const isBuilt = (each: string): boolean =>
    buildOf(folder, each) !== undefined &&
    (sourceOf(folder, each, false) !== undefined || !firstFile([each.replace(/\.\w+$/, '')]))
  // One such file may load another, as `bin/tool` does `bin/tool.js`.
  const reached = imports.flatMap((each) => [each, ...readLoader(each).imports])
  const built = reached.filter(isBuilt)
  // A program's run does not guess at sources, and so needs `tsconfig.json` to say where they are.
  const hasSource = (each: string): boolean =>
    buildOf(folder, each)?.isDeclared === true && /\.[cm]?tsx?$/.test(sourceOf(folder, each, false) ?? '')
  if (/\.[cm]?js$/.test(file) && built.length > 0 && built.every(hasSource))
    return { file, needsBuild: false, bundle: true }
  return { file, needsBuild: !statOf(file) || built.length > 0 }
}
