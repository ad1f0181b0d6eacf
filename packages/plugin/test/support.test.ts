import fs from 'node:fs'
import { expect, test } from 'vitest'
import { matchesTags } from '../src/node/pool/tags.ts'
import { checkVersion, SUPPORTED } from '../src/shared/support.ts'

test('the range that is checked is the one that the package declares', () => {
  const manifest = JSON.parse(fs.readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'))
  expect(manifest.peerDependencies.vitest).toBe(SUPPORTED)
})

test('a Vitest outside the range gets one clear message', () => {
  for (const version of ['3.2.4', '4.0.18', '4.1.0', '6.0.0-beta.1'])
    expect(() => checkVersion(version)).toThrow(`Vitest ${version} is not supported; install a version in the range`)
  for (const version of ['4.1.12', '4.2.0', '5.1.2']) expect(() => checkVersion(version)).not.toThrow()
})

const TAGS = ['basic', 'format', 'semantic']

test.for([
  ['basic || format && semantic', ['basic']],
  ['(basic OR format) and not(basic)', ['format']],
  ['!!*ic', ['basic', 'semantic']],
])('the filter %s takes %s', ([filter, taken]) => {
  expect(TAGS.filter((tag) => matchesTags(filter, tag, TAGS))).toEqual(taken)
})

test.for(['basic format', '(basic', 'basic &', 'basic || absent', ''])('the filter "%s" is refused', (filter) => {
  expect(() => matchesTags(filter, 'basic', TAGS)).toThrow(/Invalid tags expression|is not defined/)
})
