import { relativePath } from '@testscript/runtime/files'
import type { TestModule, Vitest } from 'vitest/node'
import { notesOn } from '../shared/notes.ts'
import { TRANSCRIPT_HEADING } from '../shared/provided.ts'
import type { ScriptProject } from './script-project.ts'

/** Prints each update as it is made, since the run may be cut short, and the other notes on its cases after the run. */
export function addSummary({ vitest, project, catalog }: ScriptProject): void {
  const nameOf = (file: string): string => relativePath(vitest.config.root, file)
  // Not on standard output, which may be a JSON or JUnit report.
  const print = (lines: string[], end = ''): void => {
    if (lines.length > 0) vitest.logger.error([...new Set(lines)].join('\n') + end)
  }
  const textsOf = ({ moduleId }: TestModule, meta: Parameters<typeof notesOn>[1]): string[] =>
    notesOn(nameOf(moduleId), meta).map(({ text }) => text)
  vitest.config.reporters.push({
    onTestCaseResult(test) {
      const updated = test.project === project && test.meta().testscript?.updated
      if (updated) print(textsOf(test.module, { updated }))
    },
    onTestRunEnd(modules) {
      const tests = modules.flatMap((module) => (module.project === project ? [...module.children.allTests()] : []))
      const lines = tests.flatMap((test) => textsOf(test.module, { ...test.meta().testscript, updated: [] }))
      for (const [file, { line, message }] of catalog.passedOver)
        lines.push(`Warning: ${nameOf(file)}: line ${line}: ${message}`)
      print(lines, '\n')
    },
  })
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
