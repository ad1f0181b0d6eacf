import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathWith, shellQuote } from './process.js'

export const repository = path.resolve(import.meta.dirname, '../..')

export const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'))

let scratchRoot
/** A new directory, removed when this process ends. */
export function scratch(name) {
  if (!scratchRoot) {
    scratchRoot = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'bench-')))
    process.on('exit', () => fs.rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 }))
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130))
  }
  return fs.mkdtempSync(path.join(scratchRoot, `${name}-`))
}

/** A user's project, with links to the packages that are installed in `installs`. The first to have one wins. */
export class Project {
  constructor(installs, files = {}) {
    this.root = scratch('project')
    this.write({ 'package.json': '{ "private": true, "type": "module" }\n', '.gitignore': 'node_modules\n', ...files })
    fs.mkdirSync(this.path('node_modules'))
    for (const install of installs) {
      for (const name of fs.readdirSync(`${install}/node_modules`)) {
        const link = this.path(`node_modules/${name}`)
        if (!name.startsWith('.') && !fs.existsSync(link)) fs.symlinkSync(`${install}/node_modules/${name}`, link)
      }
    }
  }

  path(file) {
    return path.join(this.root, file)
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true })
      fs.writeFileSync(this.path(file), content)
    }
  }
}

/** Gives the variables that put `programs` (name to command) on PATH. */
export function launchers(programs) {
  const directory = scratch('bin')
  for (const [name, command] of Object.entries(programs)) {
    const file = path.join(directory, name)
    if (command.length === 1) fs.symlinkSync(command[0], file)
    else fs.writeFileSync(file, `#!/bin/sh\nexec ${command.map(shellQuote).join(' ')} "$@"\n`, { mode: 0o755 })
  }
  return pathWith(directory)
}
