// A whole script: statements, perhaps a mistake, an ending and an archive.
//
// Left out, as documented departures: a script with no command; the line `-- --`; section names that hold a variable
// or lead outside $WORK; a job that ignores SIGINT; a descendant that keeps the pipes open.
import { seeded } from '../../bench/lib/random.js'
import { mistake } from './mistakes.js'
import { guess, STATEMENTS } from './statements.js'

export const CONDITIONS = { yes: true, no: false }

const TEXT = [
  'hello',
  'hello world',
  '',
  'aab',
  'a.b',
  'été αβ 😀',
  'one 1 22',
  'cr\r',
  '\ttab ',
  '--x --',
  ' -- x --',
  '-- x -- ',
  '$A',
  '>q',
  '\ufeffbom',
  'a\u2028b',
]
const ENDINGS = [
  ['stop', 'exec false'],
  ["stop 'early enough'", "unclosed '"],
  ['skip', 'exec false'],
  ['[yes] skip why'],
  // Negated, because 1.9 still judges the jobs that it interrupts at the end; later versions ignore their status.
  ['! exec sleep 20 &'],
  ['exec sleep 20 &', 'skip'],
  ['! exec sleep 20 &', 'skip'],
  ['exec sleep 20 &late&', 'exec false'],
]

function archive({ random, sections }) {
  const marker = (name) =>
    random.pick([`-- ${name} --\n`, `-- ${name} --\n`, `--   ${name}\t --\n`, `-- ${name} --\r\n`])
  const text = sections.map(([name, content]) => marker(name) + content).join('')
  if (random.chance(0.02)) return `${text}-- a.txt/under-a-file --\n`
  return random.chance(0.2) ? text.replace(/(?<=[^\r\n])\n$/, '') : text
}

/** The text of script number `index`, which does not depend on how many others there are. */
export function generate(seed, index) {
  const random = seeded(seed, index)
  const content = () => random.several(0, 5, () => `${random.pick(TEXT)}\n`).join('')
  const files = new Map(['a.txt', 'sub/b.txt', "it's here", 'é.txt'].map((name) => [name, content()]))
  const sections = [...(random.chance(0.1) ? [['a.txt', 'overwritten\n']] : []), ...files]
  const state = { random, files, sections, variables: new Map(), made: 0 }

  const statement = () => (random.chance(0.08) ? guess : random.pick(Object.values(STATEMENTS)))(state)
  const lines = [
    ...random.several(1, 6, statement).flat(),
    ...(random.chance(0.5) ? mistake(state) : STATEMENTS.print(state)),
    ...(random.chance(0.25) ? random.pick(ENDINGS) : []),
  ]
  const ending = () => random.pick(['\n', '\n', '\n', '\n', ' \n', '\r\n', ' # note\n'])
  return `env STARTED=1\n${lines.map((line) => line + ending()).join('')}${archive(state)}`
}
