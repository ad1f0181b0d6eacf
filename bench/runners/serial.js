import path from 'node:path'
import { timed } from '../lib/process.js'
import { withoutExtension } from './vitest.js'

/** Finds each line that has a verdict and a path that ends in one of `names`. */
function readVerdicts(output, names) {
  const verdicts = new Map()
  for (const line of output.split('\n')) {
    const verdict = line.match(/\bX?(PASS|FAIL)\b/)?.[0]
    const paths = line.split(/\s+/).map((word) => `/${word.replace(/\.sh:?$/, '')}`)
    const name = verdict && names.find((each) => paths.some((word) => word.endsWith(`/${each}`)))
    if (name) verdicts.set(name, verdict === 'PASS' || verdict === 'XFAIL' ? 'pass' : 'fail')
  }
  return verdicts
}

/** The suite's own runner if `--runner` names it, or else a minimal one. */
export function serialPeer(bench, project, files, targets) {
  const minimal = [
    'sh',
    path.join(import.meta.dirname, 'serial.sh'),
    bench.shell,
    ...files.map((file) => `suite/${file}`),
  ]
  const names = files.map(withoutExtension).sort((a, b) => b.length - a.length)
  return {
    id: 'runner',
    label: bench.runner ? "The suite's own runner" : "A minimal serial runner (ours, in place of a suite's own)",
    ...targets,
    async run() {
      const result = await (bench.runner ? timed(['sh', '-c', bench.runner]) : timed(minimal, { cwd: project.root }))
      return { ...result, verdicts: readVerdicts(result.output, names) }
    },
  }
}
