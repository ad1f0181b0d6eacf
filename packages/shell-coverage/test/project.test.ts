import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { temporaryDirectory } from '../../../test/support/format.ts'
import { ProjectCopy } from '../src/copy.ts'
import { findShellFiles } from '../src/shell-files.ts'

function create(files) {
  const root = temporaryDirectory()
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), text)
  }
  return root
}

test('shell files are known by their name, their first lines, or by being sourced', async () => {
  const shell = {
    '.hidden/a.bash': '',
    'bin/tool': '#!/usr/bin/env -S bash -e\n. "$(dirname "$0")/../lib/common.inc" && source $HERE/more\n',
    'lib/common.inc': 'A=1\n[ -f x ] && \\. "$LIB"/deep.conf\n',
    'lib/deep.conf': 'B=1\n',
    'lib/directive': '# shellcheck shell=sh\n',
    'lib/functions': 'greet() {\n  :\n}\n',
    'lib/more': 'C=1\n',
  }
  const others = {
    VERSION: '1.0\n',
    Makefile: 'all:\n',
    'bin/fish': '#!/bin/fish\n',
    'node_modules/a/a.sh': '',
    'no.sh': '',
  }
  const root = create({ ...shell, ...others })
  const found = await findShellFiles(root, (file) => !file.endsWith('no.sh'))
  expect(found).toEqual(Object.keys(shell).map((file) => path.join(root, file)))
})

test('nothing that is done to the copy reaches the project or its repository', async () => {
  const root = create({ 'lib/a.sh': 'real', 'data/file': 'real', 'node_modules/dep/index.js': 'dep', 'coverage/x': '' })
  fs.symlinkSync('lib/a.sh', `${root}/relative`)
  fs.symlinkSync(`${root}/data`, `${root}/absolute`)
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd, encoding: 'utf8' })
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'first'],
  ])
    git(root, ...args)

  const plan = { root, reports: `${root}/coverage`, files: { [`${root}/lib/a.sh`]: 'instrumented' } }
  const copy = new ProjectCopy(plan, temporaryDirectory())
  await copy.write()
  const read = (file) => fs.readFileSync(path.join(copy.root, file), 'utf8')
  expect(['relative', 'absolute/file', 'node_modules/dep/index.js'].map(read)).toEqual(['instrumented', 'real', 'dep'])
  expect(fs.existsSync(`${copy.root}/coverage`)).toBe(false)
  expect(copy.relocate(`${root}/a:${root}-2/b`)).toBe(`${copy.root}/a:${root}-2/b`)

  fs.writeFileSync(`${copy.root}/absolute/file`, 'changed')
  git(copy.root, 'commit', '-qam', 'second')
  git(copy.root, 'gc', '-q', '--prune=now')
  expect(git(copy.root, 'log', '--format=%s')).toBe('second\nfirst\n')
  fs.rmSync(copy.root, { recursive: true })
  expect([git(root, 'log', '--format=%s'), git(root, 'status', '--short')]).toEqual(['first\n', ''])
})
