import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { readJson, repository, scratch } from './project.js'

async function npmInstall(directory, packages) {
  fs.mkdirSync(directory, { recursive: true })
  fs.writeFileSync(`${directory}/package.json`, '{ "private": true }\n')
  await execa('npm', ['install', '--no-audit', '--no-fund', ...packages], { cwd: directory })
  return directory
}

/** Packs this package and installs it as a user would, with the newest Vitest that this Node can run. */
export async function installProduct() {
  const directory = scratch('install')
  await execa('npm', ['pack', '--pack-destination', directory], { cwd: repository })
  const [major, minor] = process.versions.node.split('.').map(Number)
  const vitest = major > 22 || (major === 22 && minor >= 12) ? 5 : 4
  const [tarball] = fs.readdirSync(directory)
  return npmInstall(directory, [`./${tarball}`, `vitest@${vitest}`, `@vitest/coverage-v8@${vitest}`])
}

/** The files that would be published, on the repository's own dependencies. It needs no network. */
export function copyProduct() {
  const directory = scratch('install')
  const product = `${directory}/node_modules/vitest-testscript`
  for (const file of ['package.json', ...readJson(`${repository}/package.json`).files]) {
    if (fs.existsSync(`${repository}/${file}`))
      fs.cpSync(`${repository}/${file}`, `${product}/${file}`, { recursive: true })
  }
  fs.symlinkSync(`${repository}/node_modules`, `${product}/node_modules`)
  return [directory, repository]
}

/** Installs peers or a workload's dependencies, and keeps them for the next benchmark. */
export async function installPackages(packages) {
  const directory = path.join(repository, 'node_modules/.cache/bench', packages.join('+').replaceAll('/', '_'))
  return fs.existsSync(`${directory}/package-lock.json`) ? directory : npmInstall(directory, packages)
}

export const versionOf = (install, name) => readJson(`${install}/node_modules/${name}/package.json`).version
