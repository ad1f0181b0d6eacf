import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FUZZ, temporaryDirectory } from '../../../test/support/format.ts'
import { startMeasurement } from '../src/measurement.ts'
import { readPlan } from '../src/plan.ts'

/** More can be named, such as `MORE_SHELLS='zsh,busybox ash'`. On macOS, `/bin/bash` is version 3.2. */
const SHELLS = ['dash', 'bash', '/bin/bash --posix', ...(process.env.MORE_SHELLS?.split(',') ?? [])]
const BASHES = SHELLS.filter((shell) => shell.includes('bash'))

/** Runs a text as it is and then instrumented, demands the same behaviour of both, and gives what was counted. */
async function measure(text, shell) {
  const root = temporaryDirectory()
  const file = path.join(root, 'a.sh')
  fs.writeFileSync(file, text)
  const warn = (message) => expect.fail(message)
  const measurement = await startMeasurement({ root, isExplicit: true, isWanted: () => true, warn })
  const [program, ...args] = shell.split(' ')
  const run = () => {
    const { status, stdout, stderr, error } = spawnSync(program, [...args, file], { encoding: 'latin1', cwd: root })
    if (error) throw error
    return { status, stdout, stderr }
  }
  const plain = run()
  fs.writeFileSync(file, readPlan(measurement.planFile).files[file], 'latin1')
  expect(run(), fs.readFileSync(file, 'utf8')).toEqual(plain)
  return (await measurement.read())[file]
}

/** Each line that should count ends in a comment with its number of runs. */
async function expectLines(text, shell) {
  const wanted = text.split('\n').flatMap((line, index) => line.match(/(?<=#)\d+$/)?.map((n) => [index + 1, +n]) ?? [])
  expect((await measure(text, shell)).lines).toEqual(Object.fromEntries(wanted))
}

describe.for(SHELLS)('under %s', (shell) => {
  test('lines are counted where their commands start', () =>
    expectLines(
      `#!/bin/sh
set -eu #1
greet() {
  echo "é $1" #2
}
unused() ( echo never ) #0
for name in a b #1
do
  greet "$name" | #2
    cat #2
done >&2
true || #1
  echo never #0
text=$( #1
  if false; then #1
    echo never #0
  fi
  echo \`echo inner\` #1
)
false || cat <<END && #1
$text $(echo one
echo two)
END
  echo "line \${LINENO-}" #1
case $text in #1
  (none) echo never ;; #0
  *) ;;
esac
(exit 3) & wait $! || exit #1
echo never #0`,
      shell,
    ))

  test('the status of one command reaches the next, and set -x shows no probe', () =>
    measure(
      `report() { echo "entered with $?"; return; }
quiet() { return; }
trap 'report' EXIT
set -x
(exit 3); report
(exit 4) || quiet || echo $?
if (exit 5); then :; else echo $?; fi
if (exit 6); then :; fi; echo $?
(exit 7); case $? in 7) echo $? ;; esac
set -e; ! :; echo $?; false && :; echo $?
(exit 8) || exit`,
      shell,
    ))

  test('functions and branches are counted', async () => {
    const { functions, branches } = await measure(
      `loop() { while [ $# -gt 0 ]; do shift; done; }
pick() if [ $1 = a ]; then :; elif [ $1 = b ]; then :; fi
unused() { :; }
loop 1 2 3; pick a; pick c; pick c
case x in a) :;; x) esac
true && false && : || :`,
      shell,
    )
    expect(functions.map(({ name, count }) => `${name} ${count}`)).toEqual(['loop 1', 'pick 3', 'unused 0'])
    expect(branches.map(({ line, type, arms }) => [line, type, ...arms.map(({ count }) => count)].join(' '))).toEqual([
      '2 if 1 2',
      '2 if 0 2',
      '5 switch 0 1',
      '6 binary-expr 1 1 0 1',
    ])
  })

  test('a script may empty its PATH, replace echo, or hold bytes that are not UTF-8', async () => {
    const text = 'PATH=\necho() {\nprintf "%s\\n" "$1"\n}\necho \xe9\n'
    expect((await measure(Buffer.from(text, 'latin1'), shell)).lines).toEqual({ 1: 1, 3: 1, 5: 1 })
  })

  test('any nesting of commands behaves as it did', async () => {
    const join = (shape, ...parts) => fc.tuple(...parts).map((texts) => shape.replace(/@/g, () => texts.shift()))
    const { list } = fc.letrec((tie) => ({
      command: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('echo $?', 'false', 'true', '(exit 3)', 'f', 'v=$?', 'cat </dev/null'),
        ...['{ @; }', '( @ )', 'for i in 1 2; do @; done', 'case $? in 0) @;; 1) ;; esac', 'v=$(\n:;@\n)'].map(
          (shape) => join(shape.replace('in 0) @;; 1)', 'in (0) @;; (1)'), tie('list')),
        ),
        join('if @; then @; fi', tie('list'), tie('list')),
        join('if @\nthen @\nelse @\nfi', tie('list'), tie('list'), tie('list')),
      ),
      list: fc.oneof(
        tie('command'),
        join('! @', tie('command')),
        ...['@ && @', '@ ||\n@', '@; @', '@ | { cat; @; }'].map((shape) => join(shape, tie('command'), tie('command'))),
      ),
    }))
    const lists = fc.sample(list, { ...FUZZ, numRuns: FUZZ.numRuns / 5 })
    const both = lists.map((each) => `(${each.replace(/^/, ' ')}\n); echo $?\n(set -e; ${each}\n); echo $?`)
    await measure(`f() { echo "f $?"; return 2; }\n${both.join('\n')}`, shell)
  })
})

describe.for(BASHES)('under %s', (shell) => {
  test('PIPESTATUS and $_ reach the next command', () =>
    expectLines(
      `set -e #1
statuses() {
  echo "\${PIPESTATUS[*]}" #1
}
false | (exit 2) | true #1
codes="$? \${PIPESTATUS[*]}" #1
echo "$codes" #1
if ! true | (exit 3); then #1
  case $?\${PIPESTATUS[1]} in #1
    03) echo three ;; #1
  esac
fi
true | (exit 4) || [[ $? = 4 && \${PIPESTATUS[1]} = 4 ]] #1
statuses >/dev/null #1
: one two #1
echo "$_" #1
false three || echo "$_" #1`,
      shell,
    ))

  test('ERR and RETURN traps fire as they did', () =>
    measure(
      `set -E
trap 'echo "failed on $LINENO"' ERR
inner() { false; echo $?; }
outer() { trap 'echo returned; trap - RETURN' RETURN; inner; echo after; }
outer
false
declare -a list=(1 2); (( \${#list[@]} == 2 )) && echo two`,
      shell,
    ))

  test('a function is counted in a shell that it was exported to', () =>
    expectLines(`f() {\n  false #1\n  echo $? #1\n}\nexport -f f #1\n"$BASH" -c f #1`, shell))
})
