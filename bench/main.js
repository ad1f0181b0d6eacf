// Prints the report as Markdown on standard output, and progress on standard error.
import os from 'node:os'
import path from 'node:path'
import { installProduct, versionOf } from './lib/install.js'
import { timed, which } from './lib/process.js'
import { HELP, readOptions } from './options.js'

let options
try {
  options = readOptions()
} catch (error) {
  console.error(`${error.message}\n\n${HELP}`)
  process.exit(2)
}
if (options.help) {
  console.log(HELP)
  process.exit()
}

const install = options.from ? path.resolve(options.from) : await installProduct()
const bench = { ...options, install, scaled: (count) => Math.max(2, Math.round(count * options.size)) }

const versions = [
  `Node ${process.versions.node}`,
  ...['vitest-testscript', 'vitest', 'vite'].map((name) => `${name} ${versionOf(install, name)}`),
]
for (const command of [
  ['go', 'version'],
  ['bats', '--version'],
]) {
  if (which(command[0])) versions.push((await timed(command)).output)
}
const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`
console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${memory}, ${os.type()} ${os.arch()}; load ${os.loadavg()[0].toFixed(1)} at the start.`,
)
console.log(`${versions.join(', ')}.`)
console.log(
  `Seed ${options.seed}, size ${options.size}. Medians of ${options.runs} alternating runs, after one warm-up.`,
)

for (const name of options.only) {
  try {
    await (await import(`./workloads/${name}.js`)).default(bench)
  } catch (error) {
    console.log(`\n### ${name}\n\nFAILED to run.`)
    console.error(error)
    process.exitCode = 1
  }
}
