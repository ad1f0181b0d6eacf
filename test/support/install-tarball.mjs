// Usage: node test/support/install-tarball.mjs DIR VITEST_MAJOR [NPM_FLAG...]
// Packs this package and installs it in DIR as a user would, with all that the tests' projects need beside it.
import fs from 'node:fs'
import path from 'node:path'
import { execaSync } from 'execa'

/** What the fixtures and the portable tests import. */
const FIXTURE_PACKAGES = ['@node-rs/crc32', 'commander', 'execa', 'husky', 'picocolors', 'wasmoon', 'yaml', 'zod']

const [directory, major, ...flags] = process.argv.slice(2)
const repository = path.resolve(import.meta.dirname, '../..')
const { name, version, devDependencies } = JSON.parse(fs.readFileSync(`${repository}/package.json`, 'utf8'))
const npm = (args, cwd) => execaSync('npm', [...args, '--loglevel=error'], { cwd, stderr: 'inherit' })

fs.mkdirSync(directory, { recursive: true })
for (const stale of [`node_modules/${name}`, 'package-lock.json'])
  fs.rmSync(path.join(directory, stale), { recursive: true, force: true })
fs.writeFileSync(path.join(directory, 'package.json'), '{ "private": true, "type": "module" }\n')
npm(['pack', '--pack-destination', path.resolve(directory)], repository)
const packages = [
  `./${name}-${version}.tgz`,
  ...['vitest', '@vitest/ui', '@vitest/coverage-v8', '@vitest/coverage-istanbul'].map((each) => `${each}@${major}`),
  ...FIXTURE_PACKAGES.map((each) => `${each}@${devDependencies[each]}`),
]
npm(['install', '--save-dev', '--no-audit', '--no-fund', ...flags, ...packages], directory)
