import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { afterAll, expect } from 'vitest'
import { isWindows, linkPackages, modules, product, repository } from './install.ts'

const made = []
afterAll(async () => {
  for (const directory of made.splice(0)) {
    if (isWindows) await fs.promises.rm(directory, { recursive: true, force: true, maxRetries: 10 })
    else await execa('sh', ['-c', 'chmod -R u+rwx "$0"; rm -rf "$0"', directory])
  }
})

/** The host's environment, less what would tell the inner Vitest that it is in a test, in CI or run by an agent. */
export function cleanEnvironment() {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|LANG|LC_\w+|USER|TERM|PATHEXT|COMSPEC|WINE\w+)$/i.test(name),
  )
  return { ...Object.fromEntries(kept.map(([name, value]) => [name.toUpperCase(), value])), NO_COLOR: '1' }
}

export function configFor(options = {}, test = {}) {
  return `import testscript from 'vitest-testscript'
export default { plugins: [testscript(${JSON.stringify(options)})], test: ${JSON.stringify(test)} }\n`
}

/** A small real project in a temporary directory, removed after the test file. */
export class Project {
  /** `files` maps paths to contents. One that starts with `#!` is made executable. */
  constructor(files = {}, { name = 'project' } = {}) {
    // Wine makes no links, so on Windows a project finds its packages by lying beside them.
    const base = fs.realpathSync(fs.mkdtempSync(path.join(isWindows ? path.dirname(modules) : os.tmpdir(), 'e2e-')))
    made.push(base)
    this.root = path.join(base, name)
    /** Its TMPDIR, so that a test can see what a run leaves there. */
    this.tmp = path.join(base, 'tmp')
    fs.mkdirSync(this.tmp)
    if (isWindows) fs.mkdirSync(this.path('node_modules'), { recursive: true })
    else linkPackages(this.root)
    this.write({ 'package.json': '{ "private": true, "type": "module" }\n', ...files })
  }

  /** With a config file that has the plugin. */
  static with(options, files, test) {
    return new Project({ 'vitest.config.js': configFor(options, test), ...files })
  }

  /** A copy of a folder of fixtures/. */
  static fixture(name, files = {}) {
    const project = new Project()
    const filter = (source) => !/\/(node_modules|coverage)$/.test(source)
    fs.cpSync(path.join(repository, 'fixtures', name), project.root, { recursive: true, filter })
    project.write(files)
    return project
  }

  path(file) {
    return path.join(this.root, file)
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8')
  }

  exists(file) {
    return fs.existsSync(this.path(file))
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true })
      fs.writeFileSync(this.path(file), content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 })
    }
  }

  /** Starts Node on `args`. Gives execa's subprocess, whose result has `all` and `exitCode`. */
  node(args, { env, ...options } = {}) {
    return execa(process.execPath, args, {
      cwd: this.root,
      env: { ...cleanEnvironment(), TMPDIR: this.tmp, ...(isWindows && { TMP: this.tmp, TEMP: this.tmp }), ...env },
      extendEnv: false,
      all: true,
      reject: false,
      stdin: 'ignore',
      timeout: 90_000,
      ...options,
    })
  }

  vitest(args = [], options = {}) {
    return this.node([`${modules}/vitest/vitest.mjs`, ...args], options)
  }

  /** The installed `vitest-testscript` command. */
  cli(args = [], options = {}) {
    return this.node([`${product}/dist/cli.js`, ...args], options)
  }

  /** `vitest run`, with both what it printed and its JSON report. */
  async run(args = [], options = {}) {
    const report = path.join(this.tmp, '..', 'report.json')
    fs.rmSync(report, { force: true })
    const result = await this.vitest(
      ['run', '--reporter=default', '--reporter=json', `--outputFile=${report}`, ...args],
      options,
    )
    return new Run(
      result,
      fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, 'utf8')).testResults : [],
      this.root,
    )
  }
}

class Run {
  constructor({ exitCode, all }, results, root) {
    this.exitCode = exitCode
    this.output = all
    /** By relative path: `{ status, message, cases }`. */
    this.files = Object.fromEntries(
      results.map((file) => {
        const cases = file.assertionResults.map(({ title, status, failureMessages, duration, meta, tags }) => {
          const message = (failureMessages ?? []).join('\n')
          const line = Number(message.split(`    at ${file.name}:`)[1]?.split(':')[0] ?? Number.NaN)
          return { name: title, status, message, line, duration, tags, ...meta?.testscript }
        })
        return [
          path.relative(root, file.name).replaceAll(path.sep, '/'),
          { status: file.status, message: file.message, cases },
        ]
      }),
    )
  }

  /** The only case of a file, or its case of that name: `{ status, message, line, duration, verdict, … }`. */
  case(file, name) {
    const found = this.files[file]?.cases.filter((each) => name === undefined || each.name === name)
    expect(found, `${file} ${name ?? ''}\n${this.files[file]?.message ?? this.output}`).toHaveLength(1)
    return found[0]
  }

  /** The status of each file. */
  get statuses() {
    return Object.fromEntries(Object.entries(this.files).map(([file, { status }]) => [file, status]))
  }
}
