import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ShellLines } from '../src/coverage/shell-lines.ts'
import { readTrace } from '../src/coverage/shell-trace.ts'
import { ProgramProject } from './programs-support.ts'

/** Runs the program plainly and for coverage, checks that nobody could tell, and gives what it left. */
async function runBothWays(project, drive = (subprocess) => subprocess) {
  const directory = path.join(project.tmp, "it's $HOME")
  const run = async (program) => {
    const { stdout, stderr, exitCode, signal } = await drive(project.start(program, ['a b']))
    return { stdout, stderr, exitCode, signal }
  }
  const plain = await run(await project.prepare())
  expect(await run(await project.prepare(directory))).toEqual(plain)
  const left = fs.readdirSync(directory, { recursive: true }).map((name) => path.join(directory, name))
  return { ...plain, left }
}

function hitsOf(project, file, left) {
  const lines = new ShellLines(project.read(file))
  const steps = left.filter((name) => name.endsWith('.trace')).flatMap((trace) => [...readTrace(trace)])
  for (const step of steps) if (step.file === project.path(file)) lines.count(step)
  return lines.hits
}

/** What the comments `#=N` at the ends of lines say. */
function marked(text) {
  const marks = text.split('\n').map((line, index) => [index + 1, /#=(\d+)$/.exec(line)?.[1]])
  return Object.fromEntries(marks.filter(([, count]) => count).map(([line, count]) => [line, Number(count)]))
}

describe('a shell program', () => {
  test('has a count for each line on which a command starts', async () => {
    const script = `#!/usr/bin/env bash
set -euo pipefail #=1
cd "$(dirname "$0")" #=1
. ./lib.sh #=1
cd / #=1
finish() {
  echo done #=1
}
trap finish EXIT #=1
for word in one two; do #=2
  case $word in #=2
    one)
      greet "$word" ;; #=1
    three) echo never ;; #=0
  esac
done
text=$( #=1
  echo inner
  echo more
)
if [[ -z $text ]]; then #=1
  echo never #=0
  echo never #=0
elif (( 1 > 2 )); then #=1
  echo never #=0
else
  cat <<END | #=1
if this is text
END
    tr a-z A-Z #=1
fi
list=( #=1
  é
)
(
  echo "$(greet sub)" #=1
)
while false; do #=1
  : #=0
done
`
    const library = 'greet() {\n  echo "hello $1" #=2\n}\nunused() {\n  echo never #=0\n}\n'
    const project = new ProgramProject({ cli: script, 'lib.sh': library }, { entry: 'cli' })
    const { left, exitCode } = await runBothWays(project)
    expect(exitCode).toBe(0)
    const ran = (hits) => Object.entries(hits).map(([line, count]) => `${line}: ${count > 0}`)
    expect(ran(hitsOf(project, 'cli', left))).toEqual(ran(marked(script)))
    expect(hitsOf(project, 'lib.sh', left)).toEqual(marked(library))
  })

  test.each([
    [
      'bash',
      `#!/bin/bash
      echo "$0" "$@" "\${BASH_SOURCE[0]}"; true last; echo "$_"
      false | true; echo "\${PIPESTATUS[@]}"; (exit 3); echo $?
      [[ ab =~ a(b) ]]; echo "\${BASH_REMATCH[1]}"
      env | grep -c BASH_ENV; bash -c 'echo "$-"'
      set -x; echo traced; set +x
      set -o noclobber; IFS=:; exec 2>&1; printf() { echo mine; }; printf; exit 4`,
    ],
    ['sh', `#!/bin/sh -e\necho 'a\\tb' c; echo -n d; echo\necho "$1" >&2\nfalse\necho never`],
  ])('under %s prints and ends as it does untraced', async (_, cli) => {
    const project = new ProgramProject({ cli }, { entry: 'cli' })
    const { left, exitCode } = await runBothWays(project)
    expect(exitCode).not.toBe(0)
    expect(hitsOf(project, 'cli', left)[3]).toBeGreaterThan(0)
  })

  test('of any text has only lines that exist', () => {
    const words = [
      'if',
      'then',
      'fi',
      'for',
      'in',
      'do',
      'done',
      'case',
      'esac',
      'a',
      '\n',
      ';',
      '(',
      ')',
      '"',
      '$(',
      '<<E',
      '\\',
      '{',
    ]
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words)), (parts) => {
        const text = parts.join(' ')
        const lines = Object.keys(new ShellLines(text).hits).map(Number)
        return lines.every((line) => line >= 1 && line <= text.split('\n').length)
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) },
    )
  })
})

describe('a Node program', () => {
  const ready = 'console.log("ready"); setInterval(() => {}, 1000)'
  test.each([
    ['has no handler', ready],
    ['handles it', `process.on('SIGTERM', () => { console.log('bye'); process.exit(5) }); ${ready}`],
    [
      'passes it on when no other listener is left',
      `process.on('SIGTERM', function last() {
        if (process.listenerCount('SIGTERM') === 1) process.off('SIGTERM', last).kill(process.pid, 'SIGTERM')
      }); ${ready}`,
    ],
  ])('that gets a signal and %s ends the same way, and leaves its counts', async (_, code) => {
    const project = new ProgramProject({ 'src/cli.ts': code })
    const { left } = await runBothWays(project, (subprocess) => {
      subprocess.stdout.once('data', () => subprocess.kill('SIGTERM'))
      return subprocess
    })
    expect(left).toHaveLength(1)
  })

  test('and its children see no variable of ours, yet its own scripts are counted', async () => {
    const cli = `#!/usr/bin/env node
      import { execSync, fork } from 'node:child_process'
      console.log(Object.keys(process.env).sort(), String(execSync('env')).includes('COVERAGE'))
      fork(new URL('./child.js', import.meta.url))`
    const project = new ProgramProject(
      { cli, 'child.js': 'console.log(process.env.NODE_V8_COVERAGE)' },
      { entry: 'cli' },
    )
    expect((await runBothWays(project)).left).toHaveLength(2)
  })
})
