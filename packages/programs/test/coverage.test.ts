import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { ProgramProject } from './support.ts'

/** Runs the program plainly and for coverage, checks that nobody could tell, and gives what it left. */
async function runBothWays(project, drive = (subprocess) => subprocess) {
  const directory = path.join(project.tmp, "it's $HOME")
  const run = async (program) => {
    const { stdout, stderr, exitCode, signal } = await drive(project.start(program, ['a b']))
    return { stdout, stderr, exitCode, signal }
  }
  const plain = await run(await project.prepare())
  expect(await run(await project.prepare(directory))).toEqual(plain)
  const left = fs.readdirSync(directory, { recursive: true }).filter((name) => name.endsWith('.json'))
  return { ...plain, left }
}

describe('a Node program', () => {
  const ready = 'setImmediate(() => console.log("ready")); setInterval(() => {}, 1000)'
  test.each([
    ['has no handler', ready, 0],
    ['is stuck after its first wait', 'setTimeout(() => { console.log("ready"); for (;;); }, 20)', 0],
    ['handles it', `process.on('SIGTERM', () => { console.log('bye'); process.exit(5) }); ${ready}`, 1],
    [
      'passes it on when no other listener is left',
      `process.on('SIGTERM', function last() {
        if (process.listenerCount('SIGTERM') === 1) process.off('SIGTERM', last).kill(process.pid, 'SIGTERM')
      }); ${ready}`,
      1,
    ],
  ])('that gets a signal and %s ends the same way', async (_, code, dumps) => {
    const project = new ProgramProject({ 'src/cli.ts': code })
    const { left } = await runBothWays(project, (subprocess) => {
      subprocess.stdout.once('data', () => subprocess.kill('SIGTERM'))
      return subprocess
    })
    expect(left).toHaveLength(dumps)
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
