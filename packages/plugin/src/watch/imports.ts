import { readRegularFile, withSlashes } from '@testscript/runtime/files'
import type { TestProject } from 'vitest/node'

/** `entries` and all of the project's files that they import, directly or not, as Vite resolves them. */
export async function importedFiles(project: TestProject, entries: string[]): Promise<string[]> {
  const { ssr } = project.vite.environments
  const ids = new Set(entries.map(withSlashes))
  const files = new Set(ids)
  // The loop also visits the items that are added while it runs.
  for (const id of ids) {
    // A module that does not compile fails its tests whatever it imports.
    if (!ssr.moduleGraph.getModuleById(id)?.transformResult) await ssr.transformRequest(id).catch(() => {})
    for (const imported of ssr.moduleGraph.getModuleById(id)?.importedModules ?? []) {
      if (!imported.id || !imported.file || imported.file.includes('/node_modules/')) continue
      ids.add(imported.id)
      files.add(imported.file)
    }
  }
  return [...files]
}

/** Whether an ordinary test file may run scripts or programs through this package, as with the builder. */
export async function usesPackage(project: TestProject, testFile: string): Promise<boolean> {
  const files = await importedFiles(project, [testFile, ...project.config.setupFiles])
  return files.some((file) => {
    try {
      return readRegularFile(file).includes('vitest-testscript/')
    } catch {
      // It is a virtual module.
      return false
    }
  })
}
