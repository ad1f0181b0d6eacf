import { runVitest, VITEST } from './vitest.js'

const testFile = (cases, test) => `import fs from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { test } from 'vitest'

const program = [path.resolve('node_modules/tsx/dist/cli.mjs'), path.resolve('src/cli.ts')]
for (const { name, data, steps } of ${JSON.stringify(cases)}) {
  ${test}(name, { timeout: 120_000 }, async ({ expect, onTestFinished }) => {
    const cwd = await fs.mkdtemp(path.join(os.tmpdir(), 'by-hand-'))
    onTestFinished(() => fs.rm(cwd, { recursive: true }))
    await fs.writeFile(path.join(cwd, 'items.json'), data)
    for (const { command, output, status } of steps) {
      const { all, exitCode } = await execa(process.execPath, [...program, command, 'items.json'], { cwd, all: true, reject: false })
      expect([all, exitCode]).toEqual([output, status])
    }
  })
}
`

/** The CLI's cases as people write them with no tool. */
export function byHandPeers(project, cases, targets) {
  const peer = (id, label, test) => {
    project.write({
      [`${id}.js`]: testFile(cases, test),
      [`${id}.config.js`]: `export default { test: { include: ['${id}.js'] } }\n`,
    })
    return {
      id,
      label,
      run: () =>
        runVitest(project, [...VITEST, 'run', `--config=${id}.config.js`], { nameOf: (_, { title }) => title }),
    }
  }
  return [
    { ...peer('hand', 'vitest + execa + tsx by hand', 'test'), ...targets },
    peer('hand-tuned', 'vitest + execa + tsx by hand, `test.concurrent`', 'test.concurrent'),
  ]
}
