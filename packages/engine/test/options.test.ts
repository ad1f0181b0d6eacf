import { expect, test } from 'vitest'
import { validateOptions } from '../src/options/validate.ts'

test.for([
  [{ keepwork: true }, 'unknown option "keepwork"; did you mean "keepWork"?'],
  [{ sh: { zebra: 1 } }, 'unknown option "sh.zebra"; the options are include, exclude, timeout, shell, strictHeaders'],
  [{ txtar: { timeout: '5s' } }, 'option "txtar.timeout" must be a number of milliseconds, not \'5s\''],
  [{ txtar: { timeout: -1 } }, 'or 0 for no limit'],
  [{ txtar: { dialect: 'rust' } }, "must be 'go' or 'rs', not 'rust'"],
  [{ txtar: ['a.txtar'] }, 'option "txtar" must be false, true or an object'],
  [{ bin: './cli.ts' }, 'option "bin" must be an object'],
  [{ bin: { a: { nodeArgs: [] } } }, 'option "bin.a" must be an object with "entry"'],
  [{ bin: { 'a/b': 'x' } }, 'plain file name'],
  [{ env: { PORT: 80 } }, 'option "env.PORT" must be a string, not 80'],
  [{ conditions: { a: () => true } }, 'use the setup module'],
  [{ setup() {} }, 'the path of a module'],
  [{ sh: { shell: [] } }, 'at least one shell'],
  [{ judge: 'claud' }, 'did you mean "claude"?'],
  [null, 'the options must be an object'],
])('%j is refused', ([options, message]) => {
  expect(() => validateOptions(options)).toThrow(message)
})

test('every option is accepted, and may be undefined', () => {
  const options = {
    bin: { a: 'a.ts', b: { entry: 'b.js', nodeArgs: ['-x'], bundle: true } },
    env: { A: '' },
    conditions: { a: true },
    setup: undefined,
    keepWork: true,
    txtar: {
      include: 'a',
      exclude: ['b'],
      dialect: 'rs',
      timeout: 0,
      requireExplicitExec: true,
      requireUniqueNames: true,
      continueOnError: true,
    },
    sh: false,
    craftos: { executable: 'c', mounts: { '/a': 'b' }, packagePath: '?', watchdog: 1 },
    judge: { command: ['x'] },
  }
  expect(() => validateOptions(options)).not.toThrow()
})
