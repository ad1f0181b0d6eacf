import fs from 'node:fs'
import { execaSync } from 'execa'
import { expect, test } from 'vitest'
import { temporaryDirectory } from '../../../test/support/format.ts'
import { DIALECTS, packFolder, unpackArchive } from '../src/index.ts'
import { run } from './support.ts'

function folderMadeBy(commands) {
  const cwd = temporaryDirectory()
  execaSync('sh', ['-ec', commands], { cwd })
  return cwd
}

const unpack = (text, folder) => unpackArchive({ path: 'a.txtar', bytes: Buffer.from(text) }, folder, DIALECTS.go)

test('a folder comes back whole, from unpack and in a script', async () => {
  const folder =
    folderMadeBy(`mkdir -p empty sub/links; : >zero; printf 'a\\r\\n' >'sub/é $HOME'; echo '-- x --' >"it's"
    printf '#!/bin/sh\\n' >run; chmod 755 run; ln -s ../../run sub/links/l`)
  const { archive, notes } = packFolder(folder)
  const copy = temporaryDirectory()
  unpack(archive, copy)
  expect([notes, packFolder(copy).archive]).toEqual([[], archive])
  expect(execaSync('diff', ['-r', folder, copy], { reject: false }).stdout).toBe('')
  const script = archive.toString().replace('\n\n', () => `\nrm .tmp\nexec diff -r . ${folder}\nexec sub/links/l\n`)
  expect(await run(script)).toMatchObject({ verdict: 'pass' })
})

test('pack says what it cannot keep', () => {
  expect(packFolder(folderMadeBy('printf x >a; mkdir .git')).notes).toEqual([
    '.git is left out',
    'a has no final newline, and gains one',
  ])
  expect(() => packFolder(folderMadeBy("printf '\\0' >logo.png; mkfifo pipe"))).toThrow(
    /logo.png is binary data\n.*pipe is neither/,
  )
})

test.for([
  ['-- old --\n', 'a.txtar:3: old already exists'],
  ['-- dangling --\n', 'dangling already exists'],
  ['-- ../escape --\n', 'outside the target'],
  ['-- /tmp/escape --\n', 'outside the target'],
  ['-- up/escape --\n', 'not a link'],
  ['-- new/inner --\n', 'needs new to be a folder'],
])('unpack writes nothing if the archive has %j', ([section, reason]) => {
  const base = folderMadeBy('mkdir t; cd t; echo mine >old; ln -s .. up; ln -s ../escape dangling')
  expect(() => unpack(`-- new --\nx\n${section}`, `${base}/t`)).toThrow(reason)
  expect([fs.readdirSync(base), fs.readdirSync(`${base}/t`), fs.readFileSync(`${base}/t/old`, 'utf8')]).toEqual([
    ['t'],
    ['dangling', 'old', 'up'],
    'mine\n',
  ])
})

test('unpack writes nothing through a link that the archive itself makes', () => {
  const text = '# Restore what sections cannot hold.\nsymlink up -> ..\n\n-- up/escape --\n'
  expect(() => unpack(text, temporaryDirectory())).toThrow('not a link')
})
