import fs from 'node:fs'
import path from 'node:path'
import { scriptProjects } from '@testscript/plugin'
import { replaceFile, statOf } from '@testscript/runtime/files'
import { readArguments } from '../flags.ts'
import { toRequest, withVitest } from '../request.ts'

const TEST_FOLDERS = ['test', 'tests', '__tests__', 'e2e']

/** Where the first script of a program may go, the best place first. */
export function scriptFiles(name: string): string[] {
  const existing = TEST_FOLDERS.filter((folder) => statOf(folder)?.isDirectory())
  const missing = TEST_FOLDERS.filter((folder) => !statOf(folder))
  return [...existing, ...missing, '.'].map((folder) => path.posix.join(folder, `${name}.txtar`))
}

/** Gives a function that takes back what was written. */
function write(file: string, script: string): () => void {
  const madeFolder = fs.mkdirSync(path.dirname(file), { recursive: true })
  replaceFile(file, script)
  return () => {
    fs.rmSync(file)
    if (madeFolder) fs.rmdirSync(madeFolder)
  }
}

/**
 * Saves the script as the first of `files` that Vitest would run. A project may keep `test` for output, and have Git
 * or Vitest ignore it. If Vitest would run none, or cannot load the config, it is saved as the first of all.
 */
export async function saveScript(files: string[], script: string): Promise<{ file: string; isFound: boolean }> {
  const found = await withVitest(toRequest(readArguments([])), (vitest) =>
    Promise.resolve(
      files.find((file) => {
        const undo = write(file, script)
        const runs = scriptProjects(vitest).some(({ catalog }) => catalog.refresh(path.resolve(file)))
        undo()
        return runs
      }),
    ),
  ).catch(() => undefined)
  const file = found ?? files[0] ?? ''
  write(file, script)
  return { file, isFound: found !== undefined }
}
