import fs from 'node:fs'
import path from 'node:path'
import { type Location, shippedFile, statOf } from '@testscript/runtime'
import { projectCache, temporaryCache } from './cache-directory.ts'
import { PRELOAD_FILE, type Recipe } from './recipe.ts'
import { type Answers, digest, Stamps } from './stamps.ts'

/** What a build came to. */
export interface Built {
  /** The files to run the program from, by name. None if it did not build. */
  files: Record<string, string>
  error?: { message: string; frames: Location[] }
  /** The project's files that can alter the program. */
  inputs: string[]
  /** The imports in the project's files that do not lead to another of them. */
  foreign: { specifier: string; importer: string; isMissing: boolean }[]
  answers: Answers
}

/** A build on disk. Its directory is named after what it holds and never changes, so any number of runs may share it. */
export interface Stored extends Omit<Built, 'files'> {
  directory: string
}

/** A run may still be using a build that is no longer the latest. So old ones go only when they are many, and old. */
const KEPT_BUILDS = 5
const KEPT_MS = 60 * 60 * 1000

/** The build of a recipe: the last one if no input has changed since, or else a new one. */
export async function cachedBuild(recipe: Recipe, build: () => Promise<Built>): Promise<Stored> {
  const versions = [recipe.toolchain.bundler, shippedFile('dist/launcher.cjs')].map((file) => statOf(file)?.ctimeMs)
  const cache = projectCache(recipe.root) ?? temporaryCache()
  const folder = path.join(cache, digest(JSON.stringify([recipe, process.version])).slice(0, 16))
  const record = path.join(folder, 'latest.json')
  const latest = readRecord(record)
  const isWhole = latest?.error ?? (latest && statOf(path.join(latest.directory, PRELOAD_FILE)))
  const isHere = latest && path.dirname(latest.directory) === folder && String(latest.versions) === String(versions)
  if (isHere && isWhole && Stamps.stillHold(latest.answers)) return latest

  const { files, ...built } = await build()
  const directory = path.join(folder, digest(Object.values(files).join('\0')).slice(0, 16))
  fs.mkdirSync(folder, { recursive: true })
  const draft = fs.mkdtempSync(path.join(folder, 'draft-'))
  for (const [name, text] of Object.entries({ ...files, record: JSON.stringify({ ...built, directory, versions }) })) {
    fs.writeFileSync(path.join(draft, name), text)
  }
  // File by file, since another process may be putting the same files there. The preload marks the set as whole.
  fs.mkdirSync(directory, { recursive: true })
  const names = Object.keys(files).sort((a, b) => Number(a === PRELOAD_FILE) - Number(b === PRELOAD_FILE))
  for (const name of names) fs.renameSync(path.join(draft, name), path.join(directory, name))
  fs.renameSync(path.join(draft, 'record'), record)
  fs.rmdirSync(draft)
  prune(folder)
  return { ...built, directory }
}

function readRecord(file: string): (Stored & { versions: number[] }) | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as Stored & { versions: number[] }
  } catch {
    return undefined
  }
}

function prune(folder: string): void {
  const builds = fs
    .readdirSync(folder)
    .filter((name) => !name.endsWith('.json'))
    .map((name) => ({ name, age: Date.now() - (statOf(path.join(folder, name))?.mtimeMs ?? 0) }))
    .sort((a, b) => a.age - b.age)
  for (const { name, age } of builds.slice(KEPT_BUILDS)) {
    if (age > KEPT_MS) fs.rmSync(path.join(folder, name), { recursive: true, force: true })
  }
}
