import { compare, firstFails } from '../lib/compare.js'
import { Project } from '../lib/project.js'
import { seeded, times } from '../lib/random.js'
import { goPeers } from '../runners/go.js'
import { ours } from '../runners/ours.js'
import { tryscriptPeer } from '../runners/tryscript.js'

export default async function waiting(bench) {
  const random = seeded(bench.seed)
  const project = new Project([bench.install])
  const cases = times(bench.scaled(80), (index) => {
    const said = `ready${random.integer(0, 9999)}`
    const step = { line: `sleep ${bench.wait}; echo ${said}`, output: index === 0 ? 'wrong' : said, status: 0 }
    project.write({ [`suite/wait${index}.txtar`]: `exec sh -c '${step.line}' &\nwait\nstdout ^${step.output}$\n` })
    return { name: `wait${index}`, steps: [step] }
  })
  const names = cases.map(({ name }) => name)
  await compare(bench, {
    title: `${cases.length} scripts that each wait ${bench.wait} s for a job`,
    expected: firstFails(names),
    ours: ours(project, { files: names.map((name) => `${name}.txtar`).sort(), flags: [] }),
    peers: [
      ...goPeers(bench, project.path('suite'), { targets: { must: 9, aim: 15 } }),
      await tryscriptPeer(bench, project, cases),
    ],
  })
}
