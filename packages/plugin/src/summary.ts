import path from 'node:path'
import type { TestModule } from 'vitest/node'
import type { ScriptProject } from './project.ts'

/** After each run, tells what the default reporter would keep quiet about: updates, warnings and kept directories. */
export function addSummary({ vitest, project }: ScriptProject): void {
  const onTestRunEnd = (modules: readonly TestModule[]): void => {
    const lines = modules.flatMap((module) => (module.project === project ? notesOf(module, vitest.config.root) : []))
    // Not on standard output, which may be a JSON or JUnit report.
    if (lines.length > 0) vitest.logger.error(`${lines.join('\n')}\n`)
  }
  vitest.config.reporters.push({ onTestRunEnd })
}

function notesOf(module: TestModule, root: string): string[] {
  const file = path.relative(root, module.moduleId)
  const notes = [...module.children.allTests()].flatMap((test) => {
    const { updated = [], warnings = [], keptAt } = test.meta().testscript ?? {}
    return [
      ...(updated.length > 0 ? [`Updated ${file}: ${updated.join(', ')}`] : []),
      ...warnings.map((warning) => `Warning: ${file}: ${warning}`),
      ...(keptAt ? [`Kept the work directory of ${file}: ${keptAt}`] : []),
    ]
  })
  return [...new Set(notes)]
}
