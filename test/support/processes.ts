import fs from 'node:fs'
import { execaSync } from 'execa'
import { expect } from 'vitest'

let count = 0

/** A number of seconds for `sleep` that no other process has, so that a leftover can be told by its arguments. */
export function uniqueSeconds() {
  return `300.${process.pid}${String(++count).padStart(3, '0')}`
}

/** The live processes whose command line holds any of `texts`. */
export function processesWith(...texts) {
  const rows = execaSync('ps', ['-A', '-ww', '-o', 'pid=,state=,args=']).stdout.split('\n')
  return rows.filter((row) => texts.some((text) => row.includes(text)) && !/^\s*\d+ Z/.test(row))
}

/** The id of the one worker of a Vitest process. */
export function workerOf(vitest) {
  const rows = execaSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args=']).stdout.split('\n')
  const workers = rows.filter(
    (row) => Number(row.trim().split(/ +/)[1]) === vitest && /workers\/forks|dist\/runner/.test(row),
  )
  expect(workers).toHaveLength(1)
  return Number.parseInt(workers[0])
}

/** What a run has left in its temporary directory. Vitest's own files are not ours to remove. */
export function leftovers(project) {
  return fs.readdirSync(project.tmp).filter((name) => name.startsWith('testscript-'))
}

/** No process has `marker` among its arguments, or a work directory, as an emulator does; and none of those is left. */
export async function expectNothingLeft(project, marker) {
  const left = () => [...processesWith(marker, `${project.tmp}/testscript-`), ...leftovers(project)]
  await expect.poll(left, { timeout: 30_000 }).toEqual([])
}

export async function until(condition) {
  await expect.poll(condition, { timeout: Number(process.env.PATIENCE ?? 60_000), interval: 20 }).toBeTruthy()
}
