import fs from 'node:fs'
import path from 'node:path'

export const isWindows = process.platform === 'win32'
export const repository = path.resolve(import.meta.dirname, '../..')

/**
 * The project whose packages the tests' little projects get. By default that is this one, with a copy of the files
 * that would be published. `TESTSCRIPT_INSTALL` names another, such as one with the packed tarball and Vitest 5.
 */
const installed = process.env.TESTSCRIPT_INSTALL
export const modules = path.join(installed ?? repository, 'node_modules')
export const product = path.join(modules, installed ? '' : '.cache/published/node_modules', 'vitest-testscript')
export const vitestMajor = Number.parseInt(
  JSON.parse(fs.readFileSync(`${modules}/vitest/package.json`, 'utf8')).version,
)

/** Vitest's global setup. */
export function setup() {
  if (installed) return
  fs.rmSync(product, { recursive: true, force: true })
  const { files } = JSON.parse(fs.readFileSync(`${repository}/package.json`, 'utf8'))
  for (const file of ['package.json', ...files]) {
    if (fs.existsSync(`${repository}/${file}`))
      fs.cpSync(`${repository}/${file}`, `${product}/${file}`, { recursive: true })
  }
}

/** Gives `directory` a node_modules of its own, so that no two projects share a cache. */
export function linkPackages(directory) {
  const target = path.join(directory, 'node_modules')
  fs.mkdirSync(target, { recursive: true })
  const packages = new Map(fs.readdirSync(modules).map((name) => [name, path.join(modules, name)]))
  for (const [name, source] of packages.set('vitest-testscript', product)) {
    if (!name.startsWith('.') && !fs.existsSync(path.join(target, name)))
      fs.symlinkSync(source, path.join(target, name))
  }
}
