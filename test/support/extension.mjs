// Makes the calls that the worker of Vitest's VS Code extension (1.50) makes. The extension starts one for each action.
// Usage: node extension.mjs files | collect PROJECT FILE | run PROJECT FILE | watch FILE
import fs from 'node:fs'
import path from 'node:path'
import { createVitest } from 'vitest/node'

const [action, ...args] = process.argv.slice(2)
const casesOf = (modules) =>
  modules.flatMap((module) => [
    ...module.errors().map(({ message }) => message),
    ...Array.from(module.children.allTests(), (each) => `${each.location.line} ${each.name}: ${each.result().state}`),
  ])
let onTestRunEnd
const ran = new Promise((resolve) => (onTestRunEnd = resolve))
const vitest = await createVitest(
  'test',
  { project: args.length === 2 ? [args[0]] : undefined, watch: true, includeTaskLocation: true, api: false, ui: false },
  { server: { middlewareMode: true, watch: null }, test: { reporters: [{ onTestRunEnd }] } },
)
// It takes the globs before it looks for files.
const projects = vitest.projects.map(({ name, config: { root, include, exclude } }) => ({
  name,
  root,
  include,
  exclude,
}))
const file = path.resolve(args.at(-1) ?? '').replaceAll(path.sep, '/')
const chosen = () => [vitest.getProjectByName(args[0]).createSpecification(file)]

const actions = {
  async files() {
    vitest.clearSpecificationsCache()
    const found = await vitest.globTestSpecifications()
    return { projects, files: found.map(({ moduleId, project }) => [path.basename(moduleId), project.name]) }
  },
  collect: async () =>
    casesOf(await (vitest.parseSpecifications ?? vitest.experimental_parseSpecifications).call(vitest, chosen())),
  run: async () => casesOf((await vitest.rerunTestSpecifications(chosen(), false)).testModules),
  /** A continuous run, in which a script is made and saved. The extension tells Vitest only of the save. */
  async watch() {
    await vitest.globTestSpecifications()
    fs.writeFileSync(file, '# DESCRIPTION: new\nstop\n')
    vitest.watcher.onFileChange(file)
    return casesOf(await ran)
  },
}
fs.writeFileSync('../answer.json', JSON.stringify(await actions[action]()))
await vitest.close()
process.exit(0)
