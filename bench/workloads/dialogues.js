import { compare, firstFails } from '../lib/compare.js'
import { installPackages } from '../lib/install.js'
import { Project } from '../lib/project.js'
import { seeded, times } from '../lib/random.js'
import { dialoguePeers } from '../runners/dialogues.js'
import { ours } from '../runners/ours.js'

const COLORS = ['red', 'green', 'blue']

const WIZARD = `import { confirm, select, text } from '@clack/prompts'

const name = await text({ message: 'Project name' })
const color = await select({ message: 'Pick a color', options: ${JSON.stringify(COLORS.map((value) => ({ value })))} })
const install = await confirm({ message: 'Install now' })
console.log(\`Created \${name} in \${color}, \${install}\`)
`

const scriptFor = ({ typed, downs, result }) => `term wizard
see 'Project name'
type ${typed}
press enter
see 'Pick a color'
press ${'down '.repeat(downs)}enter
see 'Install now'
press enter
wait
grep '${result}' screen
`

export default async function dialogues(bench) {
  const random = seeded(bench.seed)
  const project = new Project([bench.install, await installPackages(['@clack/prompts@1'])], { 'wizard.js': WIZARD })
  const cases = times(bench.scaled(40), (index) => {
    const [typed, downs] = [`app${random.integer(100, 999)}`, random.integer(0, 2)]
    return { name: `dialogue${index}`, typed, downs, result: `Created ${typed} in ${COLORS[downs]}, ${index > 0}` }
  })
  project.write(Object.fromEntries(cases.map((each) => [`suite/${each.name}.txtar`, scriptFor(each)])))
  const names = cases.map(({ name }) => name)
  await compare(bench, {
    title: `${cases.length} dialogues of three prompts`,
    expected: firstFails(names),
    ours: ours(project, {
      files: names.map((name) => `${name}.txtar`).sort(),
      options: { bin: { wizard: './wizard.js' } },
      flags: ['--bin=wizard=./wizard.js'],
    }),
    peers: await dialoguePeers(bench, project.path('wizard.js'), cases, { must: 1, aim: 2 }),
  })
}
