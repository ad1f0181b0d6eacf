// Groups of lines that should pass, given what the script has done so far. Each returns its lines.
//
// Every path is built here from fixed names, and no link points upwards, so nothing reaches outside $WORK.
// Background jobs read no files and are waited for in their own group, so no outcome depends on timing.
import { escapePattern, pattern, quote, unquotedPiece, VARIABLES, word } from './words.js'

/** A path, as a script might spell it. */
export function spell({ random }, file) {
  if (/[ ']/.test(file)) return quote(file)
  // Built-in commands clean a relative path as text, so `..` undoes the name before it even if that is a link.
  return random.pick([
    file,
    file,
    file,
    `./${file}`,
    `$WORK/${file}`,
    `\${WORK}\${/}${file}`,
    `none/../${file}`,
    quote(file),
  ])
}

const anyFile = (state) => state.random.pick([...state.files.keys()])
const newName = (state) => `n${state.made++}`

/** Adds a section to the archive, and gives its name. */
function section(state, content) {
  const name = newName(state)
  state.sections.push([name, content])
  return name
}

/** Lines that check the whole of `stdout`, which ends in a newline. */
function expectOutput(state, text) {
  const exact = `stdout ${quote(`\\A${escapePattern(text).replaceAll('\n', '\\n')}\\z`)}`
  return state.random.chance(0.5) || text.includes('-- ') ? exact : `cmp stdout ${section(state, text)}`
}

const CONDITIONS = [
  '[unix]',
  '[!windows]',
  '[!plan9]',
  '[symlink]',
  '[link]',
  '[exec:sh]',
  '[!exec:no-such-program]',
  '[yes]',
  '[!no]',
  '[!short]',
  '[!s390]',
  "'[yes]'",
  '[y${}es]',
  "'[ yes ]'",
  "'[! no]'",
]
const UNMET = ['[windows]', '[!unix]', '[no]', '[!yes]', '[exec:no-such-program]', '[short]', '[mips]']

export const STATEMENTS = {
  print(state) {
    const words = state.random.several(1, 4, () => word(state))
    const line = `exec printf '<%s>\\n' ${words.map(({ text }) => text).join(state.random.pick([' ', '  ', '\t', ' \r']))}`
    return [line, expectOutput(state, words.map(({ value }) => `<${value}>\n`).join(''))]
  },
  variable(state) {
    const [name, { text, value }] = [state.random.pick(VARIABLES), word(state)]
    state.variables.set(name, value)
    const check = [`exec printenv ${name}`, expectOutput(state, `${value}\n`)]
    return [`env ${name}=${text}`, ...state.random.pick([[], [`env ${name}`], check])]
  },
  expandedFile(state) {
    const pieces = state.random.several(1, 5, () => (state.random.chance(0.2) ? ["' #", "' #"] : unquotedPiece(state)))
    const [template, value] = [0, 1].map((side) => `${pieces.map((piece) => piece[side]).join('')}\n`)
    return [`cmpenv ${section(state, value)} ${section(state, template)}`]
  },
  condition(state) {
    const met = state.random.several(0, 2, () => state.random.pick(CONDITIONS))
    const dropped = state.random.pick(['exec false', 'no-such-command', '[no-such-condition] stop', '! ! !', 'skip'])
    const name = newName(state)
    return state.random.chance(0.5)
      ? [[...met, state.random.pick(UNMET), dropped].join(' ')]
      : [[...met, `mkdir ${name}`].join(' '), `exists ${name}`]
  },
  status: ({ random }) =>
    random.pick([
      ['! exec false', '! stdout .'],
      ["! exec sh -c 'echo out; echo err >&2; exit 3'", 'stdout ^out$', 'stderr ^err$', '! stderr out'],
      ["! exec sh -c 'kill -KILL $$'"],
      ['exec echo old', '! exec no-such-program', '! stdout old'],
      ["exec sh -c 'echo a >/dev/stderr; echo b >/dev/stderr'", 'stderr -count=2 ^.$'],
      ["'!' 'exec' false"],
      ["exec printf 'a\\377b'", 'stdout ^a.b$', 'stdout -count=3 .'],
      ["exec printf 'baaac'", 'stdout -count=3 a*'],
    ]),
  input(state) {
    const file = anyFile(state)
    const again = state.random.pick([[], ['stdin stdout', 'exec cat'], ['mkdir .tmp']])
    return [
      `stdin ${spell(state, file)}`,
      'exec cat',
      ...again,
      `cmp stdout ${spell(state, file)}`,
      'exec cat',
      '! stdout .',
    ]
  },
  match(state) {
    const file = anyFile(state)
    const content = state.files.get(file)
    const line = state.random.pick(content.split('\n'))
    const count = content.split('\n').filter((each) => each === line).length
    return [
      `grep ${state.random.pick(['', `-count=${count} `])}${quote(`^${escapePattern(line)}$`)} ${spell(state, file)}`,
    ]
  },
  copy(state) {
    const [file, name] = [anyFile(state), newName(state)]
    state.files.set(name, state.files.get(file))
    const direct = [`cp ${spell(state, file)} ${spell(state, name)}`]
    const lines = state.random.pick([direct, [`exec cat ${quote(file)}`, `cp stdout ${name}`]])
    return [...lines, `cmp ${name} ${spell(state, file)}`]
  },
  copyInto(state) {
    const [file, directory] = [anyFile(state), `${newName(state)}/in`]
    const copy = quote(`${directory}/${file.split('/').at(-1)}`)
    return [
      `mkdir ${spell(state, directory)}`,
      `cp ${spell(state, file)} stderr ${directory}`,
      `exists ${copy} ${directory}/stderr`,
    ]
  },
  moveAndRemove(state) {
    const [from, to] = [section(state, 'moved\n'), newName(state)]
    return [
      `mv ${spell(state, from)} ${spell(state, to)}`,
      `! exists ${from}`,
      `grep moved ${to}`,
      `rm ${spell(state, to)} absent`,
      `! exists ${to}`,
    ]
  },
  link(state) {
    const [file, name] = [anyFile(state), newName(state)]
    const after = state.random.pick([[], [`rm ${name}`, `exists ${quote(file)}`]])
    return [`symlink ${spell(state, name)} -> ${quote(file)}`, `cmp ${name} ${spell(state, file)}`, ...after]
  },
  mode(state) {
    const [name, copy] = [section(state, '#!/bin/sh\necho ran\n'), newName(state)]
    return state.random.pick([
      [`chmod 444 ${name}`, `cp ${name} ${copy}`, `exists -readonly ${name} ${copy}`],
      // The program is a copy made by a child: Go's own writes can give ETXTBSY while other scripts are forking.
      [`! exec ./${name}`, `exec cp ${name} ${copy}`, `chmod 0755 ${copy}`, `exec ./${copy}`, 'stdout ran'],
    ])
  },
  directory(state) {
    const name = newName(state)
    const inside = state.random.pick([
      ['exec pwd', `stdout ^\${WORK@R}/${name}$`],
      ['exec printenv PWD', `stdout /${name}$`],
    ])
    // `exec true` clears the path from the buffer, where a later pattern could match it by chance.
    return [`mkdir ${name}`, `cd ${spell(state, name)}`, ...inside, 'exec true', `! exists ${name}`, 'cd $WORK']
  },
  convert(state) {
    const [command, before, after] = state.random.pick([
      ['unix2dos', 'a\n\nb\r\n', 'a\r\n\r\nb\r\n'],
      ['unix2dos', '', ''],
      ['unquote', '>a\n>>b\nc\n>\n', 'a\n>b\nc\n\n'],
      ['unquote', '', ''],
    ])
    const name = section(state, before)
    return [`${command} ${name}`, `cmp ${name} ${section(state, after)}`]
  },
  jobs(state) {
    const { random } = state
    const jobs = random.several(1, 3, (index) => ({
      name: `j${index}`,
      status: random.pick([0, 0, 1]),
      named: random.chance(0.5),
    }))
    const starts = jobs.map(({ name, status, named }) => {
      const negated = (status !== 0) !== random.chance(0.05)
      return `${negated ? '! ' : ''}exec sh -c 'echo ${name}; exit ${status}' ${named ? `&${name}&` : '&'}`
    })
    const first = jobs.find(({ named }) => named && random.chance(0.6))
    const rest = jobs.filter((job) => job !== first).map(({ name }) => `${name}\n`)
    const one = first ? [`wait ${first.name}`, expectOutput(state, `${first.name}\n`)] : []
    return [...starts, '! stdout .', ...one, 'wait', expectOutput(state, rest.join(''))]
  },
  nothing: ({ random }) => [random.pick(['', '# a phase', '  # indented', ' \t', "#'", '# -- x --', 'env'])],
}

/** A line with a pattern, which fails about as often as it passes. */
export function guess(state) {
  const { random } = state
  const start = random.pick(['', '', '! '])
  const count = random.chance(0.25) ? `-count=${random.integer(1, 4)} ` : ''
  const file = anyFile(state)
  return random.chance(0.5)
    ? [`${start}grep ${count}${pattern(state)} ${spell(state, file)}`]
    : [`exec cat ${quote(file)}`, `${start}stdout ${count}${pattern(state)}`]
}
