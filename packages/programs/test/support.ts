import path from 'node:path'
import { execa } from 'execa'
import { cleanEnvironment, Project } from '../../../test/support/project.ts'
import { preparePrograms, programInputs } from '../src/index.ts'

/** A project with one program, prepared as a worker would and started as a script would. */
export class ProgramProject extends Project {
  constructor(files, { entry = 'src/cli.ts', aliases = [], name = 'my próject', ...bin } = {}) {
    super(files, { name })
    this.settings = {
      root: this.root,
      aliases,
      bin: { cli: { entry: path.resolve(this.root, entry), nodeArgs: [], ...bin } },
    }
  }

  async prepare(coverageDirectory?) {
    return (await preparePrograms(this.settings, { coverage: coverageDirectory })).get('cli')
  }

  async inputs() {
    return (await programInputs(this.settings)).get('cli').map((file) => path.relative(this.root, file))
  }

  start(program, args = [], options = {}) {
    if (program.error) throw program.error
    const env = { ...cleanEnvironment(), ...program.env }
    const defaults = { cwd: this.tmp, env, extendEnv: false, reject: false, all: true, timeout: 30_000 }
    return execa(program.file, [...program.args, ...args], { ...defaults, stdin: 'ignore', ...options })
  }

  /** All that it prints, with the project's root as `ROOT`. */
  async output(...args) {
    return (await this.start(await this.prepare(), args)).all.replaceAll(this.root, 'ROOT')
  }
}

/** The files of an installed package. */
export function installed(name, files, manifest = {}) {
  const all = { 'package.json': JSON.stringify({ name, version: '1.0.0', ...manifest }), ...files }
  return Object.fromEntries(Object.entries(all).map(([file, text]) => [`node_modules/${name}/${file}`, text]))
}
