import path from 'node:path'
import type { TestModule, Vitest } from 'vitest/node'
import { notesOn } from './notes.ts'
import type { ScriptProject } from './project.ts'
import { TRANSCRIPT_HEADING } from './provided.ts'

/** After each run, prints the notes on its cases, and names the files that were passed over. */
export function addSummary({ vitest, project, catalog }: ScriptProject): void {
  const onTestRunEnd = (modules: readonly TestModule[]): void => {
    const lines = modules.flatMap((module) => (module.project === project ? notesOf(module, vitest.config.root) : []))
    for (const [file, { line, message }] of catalog.passedOver)
      lines.push(`Warning: ${path.relative(vitest.config.root, file)}: line ${line}: ${message}`)
    // Not on standard output, which may be a JSON or JUnit report.
    if (lines.length > 0) vitest.logger.error(`${lines.join('\n')}\n`)
  }
  vitest.config.reporters.push({ onTestRunEnd })
}

function notesOf(module: TestModule, root: string): string[] {
  const file = path.relative(root, module.moduleId)
  const notes = [...module.children.allTests()].flatMap((test) => notesOn(file, test.meta().testscript ?? {}))
  return [...new Set(notes.map(({ text }) => text))]
}

/** Whether the UI or the HTML report is on. They have room for every transcript, which a terminal does not. */
export function routeTranscripts(vitest: Vitest): boolean {
  const { config } = vitest
  if (!config.ui && !usesReporter(vitest, 'html')) return false
  const { onConsoleLog } = config
  config.onConsoleLog = (log, ...rest) => !log.startsWith(TRANSCRIPT_HEADING) && onConsoleLog?.(log, ...rest)
  return true
}

export function usesReporter({ config }: Vitest, ...names: string[]): boolean {
  return config.reporters.some((reporter) => isReporter(reporter, names))
}

export function isReporter(reporter: Vitest['config']['reporters'][number], names: string[]): boolean {
  return Array.isArray(reporter) && names.includes(reporter[0])
}
