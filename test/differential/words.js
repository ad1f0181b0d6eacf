// Words and patterns. Each word comes with its value, so that a later line can expect it and the script can go on.
// They are only ever printed, matched or stored in a variable, never used as a path or a program.
//
// Left out: $HOME, $PROJECT_ROOT and $SCRIPT_DIR, whose values are documented departures; and $WORK and $TMPDIR, which
// differ on every run (statements.js uses them where that cannot matter).

export const VARIABLES = ['A', 'AB', 'b_1', '1']

export const quote = (text) => `'${text.replaceAll("'", "''")}'`
export const escapePattern = (text) => text.replace(/[\\.+*?()[\]{}^$|]/g, '\\$&')

const PLAIN = [
  'a',
  'bc',
  'Z9',
  'é',
  '日本',
  '😀',
  '"',
  '\\',
  '\\n',
  '|',
  '>',
  ';',
  '*',
  '~',
  '=',
  '-',
  '%',
  '`',
  '}',
  '\u00a0',
  '\v',
  '\f',
]
const QUOTED = ['', ' ', 'a b', '\t', '#', "it's", "'", '$A', '${A}', '"x"', '\\', '[x]', '!', '\r']
const ODD_DOLLARS = [
  ['$$', '$'],
  ['${/}', '/'],
  ['${:}', ':'],
  ['${}', ''],
  ['$/', '$/'],
  ['$.', '$.'],
  ['$é', '$é'],
  ['$*', ''],
  ['$@', ''],
  ['$?', ''],
  ['$-', ''],
  ['$!', ''],
  ['${exe}', ''],
  ['${devnull}', '/dev/null'],
  ['${A:-x}', ''],
  ['${PWD}', ''],
  ['${UNSET@R}', ''],
  ['${constructor}', ''],
  ['${__proto__}', ''],
]

/** A piece that means the same on a line and in the second file of `cmpenv`. */
export function unquotedPiece({ random, variables }) {
  const name = random.pick(VARIABLES)
  const value = variables.get(name) ?? ''
  const plain = random.pick(PLAIN)
  return random.pick([
    [plain, plain],
    [plain, plain],
    [`\${${name}}`, value],
    [`$${name}.`, `${value}.`],
    [`\${${name}@R}`, escapePattern(value)],
    ['$12', `${variables.get('1') ?? ''}2`],
    random.pick(ODD_DOLLARS),
  ])
}

function quotedPiece(state) {
  const text = state.random.pick(QUOTED)
  // What comes first keeps this from touching another quoted piece, where the two quotes would stand for one.
  const [before, value] = state.random.pick([
    unquotedPiece(state),
    ['$A', state.variables.get('A') ?? ''],
    ['x$', 'x$'],
    ['x${', 'x'],
  ])
  return [before + quote(text), value + text]
}

export function word(state) {
  const { random } = state
  const whole = random.pick(QUOTED)
  if (random.chance(0.2)) return { text: quote(whole), value: whole }
  const pieces = random.several(1, 3, () => (random.chance(0.3) ? quotedPiece(state) : unquotedPiece(state)))
  return { text: pieces.map(([text]) => text).join(''), value: pieces.map(([, value]) => value).join('') }
}

// Left out: `(?<name>…)`, which Go reads only from 1.22 on.
const ATOMS =
  String.raw`a b o l . \w \d \s \S \W \pL \p{Greek} \PL [a-c] [^a] [[:alpha:]] [[:^space:]] [\d\s] \n \r \x61 \x{e9} \141 é 😀 \. \Qa.\E (a|b) (?:lo|) (?P<n>l) (?i:HE) (?s:.) []a] { a{,2}`.split(
    ' ',
  )
const ANCHORS = String.raw`^ $ \A \z \b \B (?i) (?s) (?-m) (?U) |`.split(' ')
const REPEATS = ['', '', '', '*', '+', '?', '*?', '+?', '{2}', '{0,2}', '{1,}']
const BAD =
  String.raw`( ) [ a** (?=a) (?<!a) (a)\1 \Z a{1001} a{2,1} [z-a] \8 \pX (?x) a++ \e \u0061 [[:word] \h`.split(' ')

/** A pattern that may or may not match, and is now and then not RE2. */
export function pattern({ random }) {
  const part = () => (random.chance(0.3) ? random.pick(ANCHORS) : random.pick(ATOMS) + random.pick(REPEATS))
  return quote(random.several(1, 3, part).join('') + (random.chance(0.1) ? random.pick(BAD) : ''))
}
