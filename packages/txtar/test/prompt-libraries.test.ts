import path from 'node:path'
import { findProgram, platform } from '@testscript/runtime/process'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { run } from './support.ts'

/** `DIALOGUE_RUNS=200` is the long run. */
const RUNS = Number(process.env.DIALOGUE_RUNS ?? 1)
const env = { PROMPTS: path.resolve(import.meta.dirname, '../../../test/support/prompts') }

async function passesEachTime(scripts) {
  const failures = []
  for (let count = 0; count < RUNS; count++) {
    const { verdict, message, transcript } = await run(scripts[count % scripts.length], { timeout: 60_000 }, { env })
    if (verdict !== 'pass') failures.push(`${message}\n${transcript}`)
  }
  expect(failures).toEqual([])
}

const options = { timeout: RUNS * 60_000 }

const LIBRARIES = ['clack', 'inquirer', 'prompts', 'enquirer', 'ink', 'readline']

/** One dialogue that never looks at the screen, and is then cancelled, and one that waits for each question. */
function dialoguesWith(name) {
  const start = `term node $PROMPTS/${name}.mjs\n`
  const end = "wait\ngrep '^got demo green true$' screen\n"
  return [
    `${start}type demo\npress enter down enter enter\n${end}! ${start}press ctrl-c\nwait\nexitcode 130\n! grep '\\^C' screen\n`,
    `${start}see Name\ntype demo\npress enter\nsee Color\npress down enter\nsee Sure\npress enter\n${end}`,
  ]
}

test.concurrent.for(LIBRARIES)('%s is answered', options, (name) => passesEachTime(dialoguesWith(name)))

const has = (name) => findProgram(name, process.env.PATH, '/') !== undefined
const lines = Array.from({ length: 100 }, (_, index) => `line ${index + 1}\n`).join('')

test
  .runIf(has('less'))
  .concurrent('less pages, searches and gives the screen back', options, () =>
    passesEachTime([
      `term less text\npress down\n! see '^line 1$'\nsee '^line 24$'\ntype '/line 70'\npress enter\nsee -style=inverse '\\Aline 70'\npress q\nwait\n! grep line screen\n-- text --\n${lines}`,
    ]),
  )

test
  .runIf(has('vi'))
  .concurrent('vi edits a file', options, () =>
    passesEachTime([
      'term vi text\ntype Aworld\npress esc\ntype OAbove\npress esc\ntype :wq\npress enter\nwait\ncmp text want\n-- text --\nhello\n-- want --\nAbove\nhelloworld\n',
    ]),
  )

describe('where the system does not tell what a process waits for', () => {
  beforeAll(async () => {
    const open = await platform.loadPty()
    vi.spyOn(platform, 'loadPty').mockResolvedValue((...call) => ({ ...open(...call), activity: () => undefined }))
  })
  afterAll(() => vi.restoreAllMocks())

  test.concurrent.for(LIBRARIES)('%s is answered', options, (name) => passesEachTime(dialoguesWith(name).slice(1)))

  test.concurrent('a line is read', options, () =>
    passesEachTime(["term sh -c 'echo Name; read a; echo got $a'\ntype x\npress enter\nsee 'got x'\n"]),
  )
})
