import fs from 'node:fs'
import path from 'node:path'
import { timed } from '../lib/process.js'
import { readJson, scratch } from '../lib/project.js'

export const VITEST = [process.execPath, 'node_modules/vitest/vitest.mjs']
export const CLI = [process.execPath, 'node_modules/vitest-testscript/dist/cli.js']

const VERDICTS = { passed: 'pass', failed: 'fail', skipped: 'skip', pending: 'skip' }

export const configFor = (options) => `import testscript from 'vitest-testscript'
export default { plugins: [testscript(${JSON.stringify(options)})] }\n`

export const withoutExtension = (file) => file.replace(/\.\w+$/, '')

/**
 * Runs Vitest with its default reporter, and gives `{ seconds, verdicts, lines, messages, output }`.
 * `nameOf(file, test, index)` names each case; by default it is the script's path under `suite/`, less the extension.
 */
export async function runVitest(project, command, { nameOf, ...options } = {}) {
  nameOf ??= (file) => withoutExtension(path.relative(project.path('suite'), file))
  const report = `${scratch('report')}/report.json`
  const flags = ['--reporter=default', '--reporter=json', `--outputFile=${report}`]
  const result = await timed([...command, ...flags], { cwd: project.root, ...options })
  if (!fs.existsSync(report)) throw new Error(`Vitest wrote no report:\n${result.output.slice(-2000)}`)
  const [verdicts, lines, messages] = [new Map(), new Map(), new Map()]
  for (const file of readJson(report).testResults) {
    for (const [index, test] of file.assertionResults.entries()) {
      const name = nameOf(file.name, test, index)
      verdicts.set(name, VERDICTS[test.status])
      if (test.status !== 'failed') continue
      const message = test.failureMessages.join('\n')
      messages.set(name, message)
      lines.set(name, Number.parseInt(message.split(`    at ${file.name}:`)[1]))
    }
  }
  return { ...result, verdicts, lines, messages }
}
