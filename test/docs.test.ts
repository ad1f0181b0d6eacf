import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { FLAGS } from '../packages/cli/src/flags.ts'
import { repository } from './support/install.ts'

const read = (file) => fs.readFileSync(path.join(repository, file), 'utf8')
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...fs
    .readdirSync(`${repository}/docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

test.for([
  ['README.md', 'demo/vitest.config.ts'],
  ['README.md', 'demo/test/greet.txtar'],
  ['README.md', 'prompts/test/create.txtar'],
  ['README.md', 'world/test/publish.txtar'],
  ['docs/txtar.md', 'demo/test/greet.txtar'],
  ['docs/expectations.md', 'scaffold/test/site.txtar'],
  ['docs/expectations.md', 'scaffold/test/listing.txtar'],
  ['docs/stubs.md', 'world/test/release.txtar'],
  ['docs/http.md', 'world/test/users.txtar'],
  ['docs/git-and-time.md', 'world/test/changelog.txtar'],
  ['docs/extending.md', 'world/test/greet.test.ts'],
  ['docs/servers.md', 'notes-server/test/notes.txtar'],
  ['docs/servers.md', 'notes-server/test/own-port.txtar'],
  ['docs/monorepos.md', 'monorepo/vitest.config.ts'],
  ['docs/monorepos.md', 'monorepo/packages/cli/vitest.config.ts'],
  ['docs/options.md', 'demo/vitest.config.ts'],
  ['docs/sh.md', 'demo/test/pipeline.sh'],
  ['docs/craftos.md', 'craftos/tests/fuel.lua'],
  ['docs/craftos.md', 'craftos/tests/depot.lua'],
  ['docs/extending.md', 'extending/test/setup.ts'],
  ['docs/extending.md', 'extending/test/lines.txtar'],
  ['docs/extending.md', 'extending/builder.test.ts'],
])('%s quotes fixtures/%s as it is', ([page, fixture]) => {
  expect(read(page)).toContain(read(`fixtures/${fixture}`))
})

test('docs/platforms.md quotes the script that the portable tests run', () => {
  expect(read('docs/platforms.md')).toContain(read('test/portable/example.txtar'))
})

test.for([...pages, 'CHANGELOG.md'])('every link in %s leads somewhere', (page) => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? path.join(path.dirname(page), file) : page
    return !fs.existsSync(path.join(repository, target)) || (anchor && !anchorsOf(read(target)).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

test('the README lists every page, and the manual every flag', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
  const manual = read('docs/options.md') + read('docs/sh.md')
  expect(Object.keys(FLAGS).filter((name) => !/^(help|version)$/.test(name) && !manual.includes(`--${name}`))).toEqual(
    [],
  )
})

test('every source file that docs/architecture.md names exists', () => {
  const files = [...read('docs/architecture.md').matchAll(/`([\w-]+\/(?:src|launchers)\/[\w./-]+)`/g)].map(
    ([, file]) => file,
  )
  expect(files).toContain('engine/src/engine.ts')
  expect(files.filter((file) => !fs.existsSync(path.join(repository, 'packages', file)))).toEqual([])
})
