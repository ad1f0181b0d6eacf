import fs from 'node:fs'
import path from 'node:path'
import { isJavaScript, needsCompiling } from '../plan.ts'

const NOT_PROGRAM_FOLDER = /^(\..*|_*(tests?|mocks|fixtures)_*|node_modules|dist|build|coverage|testdata|spec)$/
const NOT_PROGRAM_FILE = /\.(d|test|spec|bench|config)\.[^.]+$/

/** The modules in a directory and below it, less tests, configs and builds. */
export function sourcesIn(directory: string): string[] {
  let entries: fs.Dirent[]
  try {
    entries = fs.readdirSync(directory, { withFileTypes: true })
  } catch {
    return []
  }
  return entries.flatMap((entry) => {
    const file = path.join(directory, entry.name)
    if (entry.isDirectory()) return NOT_PROGRAM_FOLDER.test(entry.name) ? [] : sourcesIn(file)
    return (needsCompiling(file) || isJavaScript(file)) && !NOT_PROGRAM_FILE.test(file) ? [file] : []
  })
}
