// A suite whose time is nearly all its own program's: the one that `--txtar` names, or else a generated one for cue.
import fs from 'node:fs'
import path from 'node:path'
import { compare, firstFails } from '../lib/compare.js'
import { which } from '../lib/process.js'
import { Project, readJson } from '../lib/project.js'
import { seeded, times } from '../lib/random.js'
import { printTable } from '../lib/report.js'
import { goPeers } from '../runners/go.js'
import { ours, suiteFiles } from '../runners/ours.js'

const COMMANDS = ['export in.cue -e c', 'eval in.cue -e c', 'export in.cue -e c --out yaml']

function generate(bench, project) {
  const random = seeded(bench.seed)
  const names = times(bench.scaled(261), (index) => {
    const [a, b] = [random.integer(1, 999), random.integer(1, 999)]
    const count = Math.max(1, Math.floor(bench.steps) + Number(random.chance(bench.steps % 1)))
    const steps = times(count, (step) => `exec cue ${COMMANDS[step % 3]}\nstdout ^${index === 0 ? 'wrong' : a + b}$\n`)
    const script = `${steps.join('')}-- in.cue --\na: int & ${a}\nc: a + ${b}\n`
    project.write({ [`suite/cue${index}.txtar`]: script })
    return `cue${index}`
  })
  project.write({
    'suite/setup.json': JSON.stringify({ commands: { cue: 'cue' }, env: { CUE_CACHE_DIR: '$WORK/.tmp' } }),
  })
  return firstFails(names)
}

export default async function txtar(bench) {
  const project = new Project([bench.install])
  const expected = bench.txtar
    ? fs.cpSync(bench.txtar, project.path('suite'), { recursive: true })
    : generate(bench, project)
  const setup = project.path('suite/setup.json')
  const { env, conditions, commands = {}, dialect } = fs.existsSync(setup) ? readJson(setup) : {}
  const files = suiteFiles(project, /^[^/]+\.txt(ar)?$/)
  const title = `${files.length} ${bench.txtar ? `scripts of ${path.basename(bench.txtar)}` : `generated scripts that run cue ${bench.steps} times on average`}`
  const absent = Object.values(commands).find((program) => !which(program))
  if (absent) return printTable(title, ['Runner', 'Median'], [['All', `not run: needs ${absent} on PATH`]])

  const each = (make) =>
    Object.fromEntries(Object.entries(commands).map(([name, program]) => [name, make(which(program))]))
  // The plugin's default glob leaves out `.txt`, and would take in subfolders.
  const options = {
    env,
    conditions,
    bin: each((file) => file),
    sh: false,
    txtar: { dialect, include: ['**/suite/*.{txt,txtar}'] },
  }
  await compare(bench, {
    title,
    expected,
    ours: ours(project, { files, options, builderOptions: { ...options, txtar: { dialect } } }),
    peers: goPeers(bench, project.path('suite'), {
      env,
      conditions,
      programs: each((file) => [file]),
      targets: { must: 0.75, aim: 1 },
    }),
  })
}
