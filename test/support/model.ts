import fs from 'node:fs'
import path from 'node:path'
import { product } from './install.ts'

export const TOOLS = ['ai-class', 'ai-cut', 'ai-grep', 'ai-test', 'ai-tr']
export const fakeModel = path.join(import.meta.dirname, 'model/claude')

/** For the `bin` option. With the fake model among them, no script of ours can reach a real model. */
export const aiPrograms = {
  ...Object.fromEntries(TOOLS.map((name) => [name, { entry: `${product}/dist/${name}.js`, bundle: false }])),
  claude: fakeModel,
}

/** Variables that put the fake model first on PATH, and have it note its calls in `log`. */
export function withFakeModel(log, more = {}) {
  return { PATH: `${path.dirname(fakeModel)}:${process.env.PATH}`, FAKE_MODEL_LOG: log, ...more }
}

/** The calls noted since this was last asked. */
export function takeCalls(log) {
  const calls = peekCalls(log)
  fs.rmSync(log, { force: true })
  return calls
}

export function peekCalls(log) {
  const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').slice(0, -1) : []
  return lines.map((line) => JSON.parse(line))
}

/** A zombie that nobody has reaped yet counts as gone. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
