import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { temporaryDirectory } from '../../../test/support/format.ts'
import { passes } from './support.ts'

test.concurrent.for(['go', 'rs'])('a clock runs on, and is shared by threads (%s)', (dialect) =>
  passes(
    `clock 2030-01-02T03:04:05Z\nenv NODE_OPTIONS=--no-warnings\nexec sh -c 'node main.mjs'\n-- main.mjs --
import assert from 'node:assert'
import { statSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { isMainThread, Worker, workerData } from 'node:worker_threads'
const start = Date.UTC(2030, 0, 2, 3, 4, 5)
const isSoon = (ms) => assert(ms >= start && ms < start + 60_000, String(ms))
for (const ms of [Date.now(), +new Date(), +new (class extends Date {})(), Date.parse(Date())]) isSoon(ms)
isSoon(performance.timeOrigin + performance.now() + 100)
assert.equal(new Intl.DateTimeFormat('en', { year: 'numeric' }).format(), '2030')
assert.equal(+new Date(0), 0)
assert(statSync('.').mtime instanceof Date && new Date().constructor === Date)
assert.equal(process.env.SOURCE_DATE_EPOCH, String(start / 1000))
if (isMainThread) {
  await setTimeout(300)
  assert(Date.now() > start + 250)
  new Worker(new URL(import.meta.url), { workerData: Date.now() })
} else assert(Date.now() >= workerData)`,
    { dialect },
  ),
)

test.concurrent('a frozen clock stands still, while timers run', () =>
  passes(`clock -frozen 2030-01-02T04:04:05.678+01:00
exec node -e 'setTimeout(() => console.log(new Date().toISOString()), 20)'\nstdout ^2030-01-02T03:04:05.678Z$`))

test.concurrent.for(['go', 'rs'])("a commit's hash is fixed, whatever the machine's settings (%s)", async (dialect) => {
  const home = temporaryDirectory()
  const settings = '[commit]\ngpgsign = true\n[init]\ndefaultBranch = other\n'
  fs.writeFileSync(path.join(home, '.gitconfig'), settings)
  const inherited = { ...process.env, GIT_AUTHOR_NAME: 'Other', GIT_COMMITTER_EMAIL: 'other@example.com' }
  await passes(
    `gitconfig\nclock 2030-01-02T03:04:05Z\nexec git init\nexec git commit --allow-empty -m first
exec git log --format=%H%D\nstdout '8a1e5bb013409ea06fa1167e1ea745f86533c4caHEAD -> main'`,
    { dialect },
    { inherited, env: { HOME: home } },
  )
  expect(fs.readFileSync(path.join(home, '.gitconfig'), 'utf8')).toBe(settings)
})

test.concurrent("settings are text, and a repository's own beat them", () =>
  passes(`gitconfig 'user.name=A "B" \\ #c' url.https://a.test/.insteadOf=a: init.defaultBranch=trunk\ngitconfig a.b=c
exec git config --global user.name\nstdout '^A "B" \\\\ #c$'\nexec git config url.https://a.test/.insteadOf
exec git init\nexec git config user.name Ada\nexec git commit --allow-empty -m first
exec git log '--format=%an %D'\nstdout '^Ada HEAD -> trunk$'`))
