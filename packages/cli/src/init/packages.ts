import fs from 'node:fs'
import path from 'node:path'
import { messageOf } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { parse } from 'jsonc-parser'
import { glob } from 'tinyglobby'

export interface Manifest {
  name?: string
  type?: string
  private?: boolean
  dependencies?: Record<string, string>
  devDependencies?: Record<string, string>
  scripts?: Record<string, string>
  bin?: string | Record<string, string>
  publishConfig?: Pick<Manifest, 'bin'>
  workspaces?: string[] | { packages?: string[] }
}

/** A program as its package declares it. */
export interface Declared {
  name: string
  /** The package's folder. */
  folder: string
  /** What the package ships, which need not have been built yet. */
  file: string
}

/** Reads JSON that may have comments, as `tsconfig.json` does. Returns undefined if there is no such file. */
export function readJson<T>(file: string): T | undefined {
  try {
    return statOf(file) && (parse(new TextDecoder().decode(fs.readFileSync(file))) as T | undefined)
  } catch (error) {
    throw new Error(`cannot read ${file}: ${messageOf(error)}`, { cause: error })
  }
}

/** Whether the package has tests that are not Vitest's, such as Jest's. Vitest would take them for its own, and fail. */
export function hasOtherRunner({ scripts = {} }: Manifest): boolean {
  const commands = Object.values(scripts).join('\n')
  const others = /\b(jest|mocha|ava|tap|tape|uvu|jasmine|borp|bun test|(node|tsx)\b.* --test)\b/
  return others.test(commands) && !/\bvitest\b/.test(commands)
}

function programsOf(folder: string): Declared[] {
  const {
    name = '',
    publishConfig,
    bin = publishConfig?.bin,
  } = readJson<Manifest>(path.join(folder, 'package.json')) ?? {}
  const programs = typeof bin === 'string' ? { [path.posix.basename(name) || path.basename(folder)]: bin } : bin
  return Object.entries(programs ?? {}).map(([each, file]) => ({
    name: each,
    folder,
    file: path.resolve(folder, file),
  }))
}

async function workspaceGlobs(root: string): Promise<string[]> {
  const pnpm = path.join(root, 'pnpm-workspace.yaml')
  if (statOf(pnpm)) {
    const { parse: parseYaml } = await import('yaml')
    const { packages } = (parseYaml(fs.readFileSync(pnpm, 'utf8')) ?? {}) as { packages?: string[] }
    if (packages) return packages
  }
  const { workspaces = [] } = readJson<Manifest>(path.join(root, 'package.json')) ?? {}
  return Array.isArray(workspaces) ? workspaces : (workspaces.packages ?? [])
}

/** The programs of the package in `root` or, if it has none, those of its workspaces. */
export async function declaredPrograms(root: string): Promise<Declared[]> {
  const own = programsOf(root)
  if (own.length > 0) return own
  const patterns = (await workspaceGlobs(root)).map((each) => path.posix.join(each, 'package.json'))
  const ignore = ['**/node_modules/**', '**/{fixtures,__fixtures__,templates}/**']
  const manifests = await glob(patterns, { cwd: root, ignore, absolute: true, expandDirectories: false })
  const programsIn = (files: string[]): Declared[] => files.flatMap((file) => programsOf(path.resolve(file, '..')))
  // Beside published programs, those of private packages are the repository's own tools.
  const published = programsIn(manifests.sort().filter((file) => !readJson<Manifest>(file)?.private))
  const all = published.length > 0 ? published : programsIn(manifests)
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index)
}
