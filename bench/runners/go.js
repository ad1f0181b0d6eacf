import fs from 'node:fs'
import path from 'node:path'
import { succeed, timed, which } from '../lib/process.js'
import { launchers, scratch } from '../lib/project.js'

const GOPATH = '/usr/share/gocode'

/** Why Go's testscript cannot run here, if it cannot. */
export const goMissing =
  which('go') && fs.existsSync(`${GOPATH}/src/github.com/rogpeppe/go-internal/testscript`)
    ? undefined
    : "needs go and Debian's golang-github-rogpeppe-go-internal-dev"

async function build() {
  const cwd = scratch('go')
  fs.copyFileSync(path.join(import.meta.dirname, 'scripts_test.go'), `${cwd}/scripts_test.go`)
  const env = { GOPATH, GO111MODULE: 'off', CGO_ENABLED: '0' }
  await succeed(['go', 'test', '-c', '-vet=off', '-o', 'scripts.test'], { cwd, env })
  return `${cwd}/scripts.test`
}
let built

/**
 * Gives a function that runs the scripts of `directory`, and returns `{ seconds, verdicts, lines, output }`, by each
 * script's name without its extension. `programs` maps names to commands. Compiling is not timed.
 */
export function goRunner(directory, { env, conditions, programs = {}, parallel } = {}) {
  const SUITE = JSON.stringify({ directory, env, conditions, commands: Object.keys(programs) })
  const variables = { SUITE, ...launchers(programs) }
  return async () => {
    const command = [await (built ??= build()), '-test.v', ...(parallel ? [`-test.parallel=${parallel}`] : [])]
    const result = await timed(command, { env: variables })
    const ends = [...result.output.matchAll(/^ {4}--- (PASS|FAIL|SKIP): TestScripts\/(\S+)/gm)]
    const failures = [...result.output.matchAll(/FAIL: .*?([^/\n]+)\.txt(?:ar)?:(\d+): /g)]
    return {
      ...result,
      verdicts: new Map(ends.map(([, verdict, name]) => [name, verdict.toLowerCase()])),
      lines: new Map(failures.map(([, name, line]) => [name, Number(line)])),
    }
  }
}

/** Go's testscript as two peers: at its default settings, which the `targets` are against, and tuned. */
export function goPeers(bench, directory, { label = "Go's testscript", missing = goMissing, targets, ...settings }) {
  const tuned = goRunner(directory, { ...settings, parallel: bench.jobs })
  return [
    { id: 'go', label, missing, run: goRunner(directory, settings), ...targets },
    { id: 'go-tuned', label: `${label}, \`-parallel ${bench.jobs}\``, missing, run: tuned },
  ]
}
