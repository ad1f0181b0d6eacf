import { parseArgs } from 'node:util'
import { DEPENDENCIES } from './workloads/cli-program.js'

const WORKLOADS = ['cli', 'waiting', 'sh', 'txtar', 'watch', 'dialogues', 'scale', 'extras']
const FRONTS = ['plugin', 'cli', 'builder', 'setup', 'package', 'coverage']
const PEERS = [
  'go',
  'go-tuned',
  'go-bundle',
  'hand',
  'hand-tuned',
  'tryscript',
  'floor',
  'bats',
  'bats-tuned',
  'runner',
  'tui-test',
  'tuistory',
  'cli-testing-library',
  'cli-testing-library-tuned',
]

/** Each option's default and meaning. The default's type is the option's. */
const OPTIONS = {
  only: [WORKLOADS.slice(0, 6), `workloads, of ${WORKLOADS}`],
  us: [FRONTS, 'the ways in which we run'],
  peers: [PEERS, 'the peers, or none'],
  rows: ['', 'scale, extras: only the rows whose name contains this'],
  runs: [3, 'timed runs of each, after one warm-up'],
  seed: ['1', 'what the workloads are generated from'],
  size: [1, 'multiplies the number of scripts, reruns and bytes'],
  deps: ['commander', `the TypeScript CLI's dependencies: ${Object.keys(DEPENDENCIES).join(', ')}`],
  modules: [20, "the number of the TypeScript CLI's own modules"],
  wait: [0.5, 'the seconds that each waiting script waits'],
  steps: [2.7, "how often a generated script runs cue, on average; the default is that of cue's own suite"],
  jobs: [16, "tuned peers' -parallel and --jobs"],
  from: ['', 'a project where this package and vitest are already installed'],
  txtar: ['', 'a folder of .txtar scripts, with an optional setup.json of env, conditions and commands'],
  sh: ['', 'a folder of annotated .sh tests, in place of the generated ones'],
  shell: ['/bin/sh', 'the shell for .sh tests'],
  runner: ['', "a shell command for that folder's own runner, which prints PASS or FAIL beside each test's path"],
}
const CHOICES = { only: WORKLOADS, us: FRONTS, peers: [...PEERS, 'none'], deps: Object.keys(DEPENDENCIES) }

export const HELP = [
  'Usage: npm run bench -- [options]\n',
  ...Object.entries(OPTIONS).map(
    ([name, [usual, help]]) => `  --${name.padEnd(8)} ${help}${usual && ` (default: ${usual})`}`,
  ),
].join('\n')

function read(name, text) {
  const [usual] = OPTIONS[name]
  if (text === undefined) return usual
  if (typeof usual === 'number') {
    const whole = !['size', 'wait', 'steps'].includes(name)
    if (Number(text) > 0 && (!whole || Number.isInteger(Number(text)))) return Number(text)
    throw new Error(`--${name} takes a positive ${whole ? 'whole ' : ''}number, not "${text}"`)
  }
  const value = Array.isArray(usual) ? text.split(',') : text
  const unknown = CHOICES[name] && [value].flat().find((each) => !CHOICES[name].includes(each))
  if (unknown !== undefined) throw new Error(`--${name} takes ${CHOICES[name].join(', ')}, not "${unknown}"`)
  return value
}

export function readOptions() {
  const names = Object.keys(OPTIONS)
  const { values } = parseArgs({
    options: { help: { type: 'boolean' }, ...Object.fromEntries(names.map((name) => [name, { type: 'string' }])) },
  })
  if (values.runner && !values.sh) throw new Error('--runner needs --sh')
  return { help: values.help, ...Object.fromEntries(names.map((name) => [name, read(name, values[name])])) }
}
