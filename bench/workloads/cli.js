import os from 'node:os'
import { compare, firstFails } from '../lib/compare.js'
import { installPackages } from '../lib/install.js'
import { shellQuote, succeed } from '../lib/process.js'
import { launchers } from '../lib/project.js'
import { byHandPeers } from '../runners/by-hand.js'
import { goMissing, goPeers, goRunner } from '../runners/go.js'
import { ours } from '../runners/ours.js'
import { tryscriptPeer } from '../runners/tryscript.js'
import { runVitest, VITEST } from '../runners/vitest.js'
import { BIN, cliCases, cliProject, DEPENDENCIES, toTxtar } from './cli-program.js'

/** CommonJS dependencies need `require` in an ES module bundle. */
const BANNER =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);"

function floor(starts) {
  const cores = os.availableParallelism()
  const command = ['xargs', '-n1', `-P${cores}`, process.execPath, '-e']
  const run = () => succeed(command, { stdin: 'pipe', input: '0\n'.repeat(starts) })
  return { id: 'floor', floor: true, label: `The floor: ${starts} empty \`node\` starts, ${cores} at a time`, run }
}

function withCoverage(project) {
  // The first script fails on purpose, and the report must be made all the same.
  const command = [...VITEST, 'run', '--config=vitest.plugin.config.js', '--coverage', '--coverage.reportOnFailure']
  const run = async () => {
    const result = await runVitest(project, command)
    if (!/All files +\| +[1-9]/.test(result.output))
      throw new Error(`nothing was counted:\n${result.output.slice(-2000)}`)
    return result
  }
  return { id: 'coverage', label: '**Us: plugin, with `--coverage`**', within: { must: 1.8, aim: 1.3 }, run }
}

export default async function cli(bench) {
  const tools = await installPackages(['esbuild@0', 'tsx@4', 'execa@9'])
  const project = await cliProject(bench, [tools])
  const cases = cliCases(bench, bench.scaled(60), { firstFails: true })
  for (const each of cases)
    project.write({ [`suite/${each.name}.txtar`]: toTxtar(each), [`try/${each.name}.json`]: each.data })
  const esbuild = [`${tools}/node_modules/.bin/esbuild`, 'src/cli.ts', '--bundle', '--platform=node', '--format=esm']
  await succeed([...esbuild, `--banner:js=${BANNER}`, '--outfile=built/cli.js'], { cwd: project.root })

  const suite = project.path('suite')
  const sources = { tool: [process.execPath, '--no-warnings', project.path('src/cli.ts')] }
  const bundle = { tool: [process.execPath, project.path('built/cli.js')] }
  const stripsTypes = process.features.typescript
  const lines = cases.map(({ name, steps }) => ({
    name,
    steps: steps.map((step) => ({
      ...step,
      line: `tool ${step.command} ${shellQuote(project.path(`try/${name}.json`))}`,
    })),
  }))
  await compare(bench, {
    title: `A TypeScript CLI on ${DEPENDENCIES[bench.deps].packages.join(', ')}; ${cases.length} scripts, ${cases.length * 3} runs`,
    expected: firstFails(cases.map(({ name }) => name)),
    ours: [
      ...ours(project, {
        files: cases.map(({ name }) => `${name}.txtar`).sort(),
        options: BIN,
        flags: ['--bin', `tool=${BIN.bin.tool}`],
      }),
      withCoverage(project),
    ],
    peers: [
      ...goPeers(bench, suite, {
        label: "Go's testscript on the sources",
        missing: goMissing ?? (stripsTypes ? undefined : 'this Node cannot run TypeScript'),
        programs: sources,
        targets: { must: 2, aim: 3.5 },
      }),
      {
        id: 'go-bundle',
        label: "Go's testscript on an esbuild bundle made beforehand",
        missing: goMissing,
        run: goRunner(suite, { programs: bundle }),
      },
      ...byHandPeers(project, cases, {}),
      await tryscriptPeer(bench, project, lines, {
        label: stripsTypes ? ' on the sources' : ' on the bundle',
        env: launchers(stripsTypes ? sources : bundle),
      }),
      floor(cases.length * 3),
    ],
  })
}
