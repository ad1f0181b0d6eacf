import fs from 'node:fs'
import { execaSync } from 'execa'
import { expect } from 'vitest'

let count = 0

/** A number of seconds for `sleep` that no other process has, so that a leftover can be told by its arguments. */
export function uniqueSeconds() {
  return `300.${process.pid}${String(++count).padStart(3, '0')}`
}

/** The live processes whose command line holds `text`. */
export function processesWith(text) {
  const rows = execaSync('ps', ['-A', '-ww', '-o', 'pid=,state=,args=']).stdout.split('\n')
  return rows.filter((row) => row.includes(text) && !/^\s*\d+ Z/.test(row))
}

/** What a run has left in its temporary directory. Vitest's own files are not ours to remove. */
export function leftovers(project) {
  return fs.readdirSync(project.tmp).filter((name) => name.startsWith('testscript-'))
}

export async function expectNothingLeft(project, marker) {
  await expect.poll(() => [...processesWith(marker), ...leftovers(project)], { timeout: 3000 }).toEqual([])
}

export async function until(condition) {
  await expect.poll(condition, { timeout: Number(process.env.PATIENCE ?? 60_000), interval: 20 }).toBeTruthy()
}
