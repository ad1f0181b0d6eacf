import { installPackages, versionOf } from '../lib/install.js'
import { timed } from '../lib/process.js'

/** `cases` are `{ name, steps: [{ line, output, status }] }`. It has no setting that runs files in parallel. */
export async function tryscriptPeer(bench, project, cases, { label = '', env } = {}) {
  if (!bench.peers.includes('tryscript')) return { id: 'tryscript' }
  const install = await installPackages(['tryscript@0.1'])
  const block = ({ line, output, status }) => `\`\`\`console\n$ ${line}\n${output}\n? ${status}\n\`\`\`\n`
  for (const { name, steps } of cases) {
    project.write({
      [`try/${name}.tryscript.md`]: `---\nsandbox: true\n---\n\n# Test: ${name}\n\n${steps.map(block).join('\n')}`,
    })
  }
  return {
    id: 'tryscript',
    label: `tryscript ${versionOf(install, 'tryscript')}${label}`,
    async run() {
      const command = [process.execPath, `${install}/node_modules/tryscript/dist/bin.mjs`, 'run']
      const result = await timed(command, { cwd: project.path('try'), env })
      const ends = [...result.output.matchAll(/^(PASS|FAIL) .*?([^/\n]+)\.tryscript\.md$/gm)]
      return { ...result, verdicts: new Map(ends.map(([, verdict, name]) => [name, verdict.toLowerCase()])) }
    },
  }
}
