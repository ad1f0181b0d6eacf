// Lines that probably fail: commands on the wrong kind of path, wrong usage, and broken syntax.
//
// Left out, because Debian's testscript 1.9 is older than the language that we follow:
// - `kill`, `ttyin` and `ttyout`, which it does not have;
// - `cmp` with the same word twice, which it does not yet refuse.
// Left out, as documented departures:
// - `symlink target link`, `wait PROGRAM`, `[macos]`, `[env:X]` and our further commands, which only we accept;
// - `exec &name&`, a usage error for us.
import { spell } from './statements.js'
import { word } from './words.js'

/** Makes one path of each kind. The links point sideways or down. */
const ODD_PATHS = [
  'mkdir empty full/sub',
  'cp stdout full/f',
  'symlink dangling -> nowhere',
  'symlink loop -> loop',
  'symlink to-full -> full',
  'symlink to-file -> a.txt',
]
const PATHS = [
  'a.txt',
  'sub/b.txt',
  'absent',
  'absent/x',
  'a.txt/x',
  'a.txt/',
  'empty',
  'empty/',
  'full',
  'full/sub',
  'full/f',
  'dangling',
  'loop',
  'to-full',
  'to-full/f',
  'to-file',
  'stdout',
]

const USAGE =
  `cd|cd sub sub|chmod 644|chmod 644 a.txt sub|chmod 888 a.txt|chmod 1777 a.txt|chmod u+x a.txt|chmod '' a.txt|chmod +644 a.txt|chmod 0o644 a.txt|chmod 000644 a.txt
cmp a.txt|cmpenv a.txt|cmp a.txt sub/b.txt a.txt|cmp a.txt stdout|cp a.txt|cp|exec|exec &|exec ''|exec ./sub|exec ./a.txt|exec false|exec true|exec no-such-program &
exists|exists -readonly|exists a.txt -readonly|exists ''|exists a.txt absent|grep a|grep a a.txt a.txt|grep -count=0 a a.txt|grep -count=x a a.txt|grep -count= a a.txt
grep -count=+1 \\A a.txt|grep -count=01 \\A a.txt|grep -count=-1 a a.txt|grep -count=1.0 \\A a.txt|grep \\A -count=1 a.txt|grep '' a.txt|grep . stdout|mkdir|mkdir ''|mv a.txt|rm|stdin|stdin a.txt a.txt
stdout|stdout a b|stdout ''|stderr -count=1|stderr .|stop a b|skip a b|stop|skip|symlink a|symlink a => b|symlink a -> ''|unix2dos|unquote|wait|wait a b|wait no-job|wait ''|env|env A|env A=1 AB=2=3
no-such-command|Exec true|!exec false|!|! exec true|''|$UNSET|$UNSET exec true|[yes]|[no]|[yes] !|[no-such-condition] exec true|[!no-such-condition] exec true|[] exec true|[!] exec true|[!!yes] exec true
[yes]exec true|[yes exec true|[exec:] exec false|exec echo 'open|[no] exec echo 'open|exec true # it's|exec true#'|exec false#|constructor|[constructor] exec true|-- a.txt -- |--  --| -- a.txt --`.split(
    /[|\n]/,
  )

function onPaths(state) {
  const { random } = state
  const first = random.pick(PATHS)
  const [one, other] = [first, random.pick(PATHS.filter((each) => each !== first))].map((each) => spell(state, each))
  const line = random.pick([
    ...[
      'cd',
      'exists',
      '! exists',
      'exists -readonly',
      'mkdir',
      'rm',
      'stdin',
      'unix2dos',
      'unquote',
      'chmod 755',
      'grep .',
      '! grep zzz',
    ].map((command) => `${command} ${one}`),
    ...['cp', 'cp', 'mv', 'mv', 'mv', 'cmp', '! cmp', 'cmpenv', '! cmpenv', 'cp a.txt'].map(
      (command) => `${command} ${one} ${other}`,
    ),
    `symlink ${one} -> a.txt`,
  ])
  // The lines after it turn what it did to the files into a line number.
  return [
    ...ODD_PATHS,
    line,
    ...random.several(
      1,
      3,
      () => `${random.pick(['', '', '! '])}exists ${random.pick([one, other, random.pick(PATHS)])}`,
    ),
  ]
}

export function mistake(state) {
  const { random } = state
  if (random.chance(0.45)) return onPaths(state)
  if (random.chance(0.1)) return [`exec echo ${word(state).text}`, `stdout ${word(state).text}`]
  if (random.chance(0.05)) return ['exec true &twice&', 'exec true &twice&']
  const line = random.pick(USAGE)
  return [random.chance(0.3) ? `! ${line}` : line]
}
