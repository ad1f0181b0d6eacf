// A TypeScript CLI that behaves the same on each of several sets of real dependencies, and cases for it.
import { installPackages } from '../lib/install.js'
import { Project } from '../lib/project.js'
import { seeded, times } from '../lib/random.js'

/** Each `source` exports `load` (text to checked items), `bold` and `dispatch` (arguments to a command). */
export const DEPENDENCIES = {
  commander: {
    packages: ['commander@14', 'zod@4', 'yaml@2', 'picocolors@1'],
    source: `import { program } from 'commander'
import colors from 'picocolors'
import { parse } from 'yaml'
import { z } from 'zod'
const schema = z.array(z.object({ name: z.string(), count: z.number().int() }))
export const load = (text: string): Item[] => schema.parse(parse(text))
export const bold = (text: string): string => colors.bold(text)
export function dispatch(commands: Commands): void {
  for (const [name, action] of Object.entries(commands)) program.command(name + ' <file>').action(action)
  program.parse()
}`,
  },
  yargs: {
    packages: ['yargs@17', 'ajv@8', 'js-yaml@4', 'chalk@5', 'lodash-es@4'],
    source: `import Ajv from 'ajv'
import chalk from 'chalk'
import yaml from 'js-yaml'
import { cloneDeep } from 'lodash-es'
import yargs from 'yargs'
const valid = new Ajv().compile({ type: 'array', items: { type: 'object', required: ['name', 'count'] } })
export function load(text: string): Item[] {
  const items = yaml.load(text)
  if (!valid(items)) throw new Error('not a list of items')
  return cloneDeep(items) as Item[]
}
export const bold = (text: string): string => chalk.bold(text)
export function dispatch(commands: Commands): void {
  const parser = yargs(process.argv.slice(2))
  for (const [name, action] of Object.entries(commands)) parser.command(name + ' <file>', name, {}, ({ file }) => action(file))
  parser.parse()
}`,
  },
  cac: {
    packages: ['cac@6', 'valibot@1', 'json5@2', 'kleur@4', 'semver@7', 'date-fns@4'],
    source: `import { cac } from 'cac'
import { formatISO } from 'date-fns'
import JSON5 from 'json5'
import kleur from 'kleur'
import semver from 'semver'
import * as v from 'valibot'
const schema = v.array(v.object({ name: v.string(), count: v.number() }))
export const load = (text: string): Item[] => v.parse(schema, JSON5.parse(text))
export const bold = (text: string): string => kleur.bold(text)
export function dispatch(commands: Commands): void {
  const cli = cac('tool').version(semver.clean('v1.2.3') + ' of ' + formatISO(0))
  for (const [name, action] of Object.entries(commands)) cli.command(name + ' <file>').action(action)
  cli.parse()
}`,
  },
  citty: {
    packages: ['citty@0.1', 'consola@3', 'joi@17', 'comment-json@4', 'luxon@3'],
    source: `import { defineCommand, runMain } from 'citty'
import { parse } from 'comment-json'
import { colors } from 'consola/utils'
import Joi from 'joi'
import { Duration } from 'luxon'
const schema = Joi.array().items(Joi.object({ name: Joi.string(), count: Joi.number() }))
export const load = (text: string): Item[] => Joi.attempt(parse(text, null, true), schema)
export const bold = (text: string): string => colors.bold(text)
export function dispatch(commands: Commands): void {
  const define = (action) => defineCommand({ args: { file: { type: 'positional' } }, run: ({ args }) => action(args.file) })
  const subCommands = Object.fromEntries(Object.entries(commands).map(([name, action]) => [name, define(action)]))
  runMain({ meta: () => ({ description: 'Takes ' + Duration.fromMillis(5).toISO() }), subCommands })
}`,
  },
  meow: {
    packages: ['meow@13', 'yup@1', 'hjson@3', 'ansis@4', 'ramda@0.30'],
    source: `import ansis from 'ansis'
import Hjson from 'hjson'
import meow from 'meow'
import { map, pick } from 'ramda'
import { array, number, object, string } from 'yup'
const schema = array(object({ name: string().required(), count: number().required() }))
export const load = (text: string): Item[] => map(pick(['name', 'count']), schema.validateSync(Hjson.parse(text)))
export const bold = (text: string): string => ansis.bold(text)
export function dispatch(commands: Commands): void {
  const [name, file] = meow('Usage: tool <command> <file>', { importMeta: import.meta }).input
  commands[name](file)
}`,
  },
  sade: {
    packages: ['sade@1', '@sinclair/typebox@0.34', 'confbox@0.2', 'chalk@4', 'lodash@4'],
    source: `import { Type } from '@sinclair/typebox'
import { Value } from '@sinclair/typebox/value'
import chalk from 'chalk'
import { parseYAML } from 'confbox'
import _ from 'lodash'
import sade from 'sade'
const schema = Type.Array(Type.Object({ name: Type.String(), count: Type.Integer() }))
export const load = (text: string): Item[] => _.cloneDeep(Value.Parse(schema, parseYAML(text)))
export const bold = (text: string): string => chalk.bold(text)
export function dispatch(commands: Commands): void {
  const program = sade('tool')
  for (const [name, action] of Object.entries(commands)) program.command(name + ' <file>').action(action)
  program.parse(process.argv)
}`,
  },
}

const TYPES = `export interface Item { name: string; count: number }
export type Commands = Record<string, (file: string) => void>\n`

const rule = (index) => `import type { Item } from '../types.ts'
export function rule${index}(items: Item[]): string[] {
  return items.filter(({ count }) => count % ${index + 2} === 0).map(({ name }) => name)
}\n`

const main = (rules) => `import fs from 'node:fs'
import { bold, dispatch, load } from './libraries.ts'
import { HEADING } from './heading.ts'
${rules.map((name) => `import { ${name} } from './rules/${name}.ts'`).join('\n')}
const read = (file: string) => load(fs.readFileSync(file, 'utf8'))
dispatch({
  list: (file) => console.log(read(file).map(({ name }) => name).join('\\n')),
  total: (file) => console.log(bold(HEADING), read(file).reduce((sum, { count }) => sum + count, 0)),
  lint(file) {
    const items = read(file)
    console.error([${rules}].flatMap((rule) => rule(items)).length + ' problems')
    process.exitCode = 1
  },
})
if (process.env.OWN_TIME) fs.writeFileSync(process.env.OWN_TIME, String(process.uptime()))
`

export const heading = (text) => ({ 'src/heading.ts': `export const HEADING: string = '${text}'\n` })

export const BIN = { bin: { tool: './src/cli.ts' } }

export async function cliProject(bench, more = []) {
  const { packages, source } = DEPENDENCIES[bench.deps]
  const rules = times(bench.modules, (index) => `rule${index}`)
  return new Project([await installPackages(packages), bench.install, ...more], {
    'src/cli.ts': main(rules),
    'src/types.ts': TYPES,
    'src/libraries.ts': `import type { Commands, Item } from './types.ts'\n${source}\n`,
    ...heading('total'),
    ...Object.fromEntries(rules.map((name, index) => [`src/rules/${name}.ts`, rule(index)])),
  })
}

/** Three runs each. With `firstFails`, the first case expects the wrong output of its last run. */
export function cliCases(bench, count, { firstFails = false } = {}) {
  return times(count, (index) => {
    const random = seeded(bench.seed, index)
    const items = random.several(3, 30, () => ({
      name: `item${random.integer(0, 9999)}`,
      count: random.integer(1, 500),
    }))
    const problems = times(bench.modules, (rule) => items.filter((item) => item.count % (rule + 2) === 0)).flat().length
    const steps = [
      { command: 'list', output: items.map(({ name }) => name).join('\n'), status: 0 },
      { command: 'total', output: `total ${items.reduce((sum, item) => sum + item.count, 0)}`, status: 0 },
      { command: 'lint', output: `${firstFails && index === 0 ? -1 : problems} problems`, status: 1 },
    ]
    return { name: `case${index}`, data: `${JSON.stringify(items, null, 1)}\n`, steps }
  })
}

export function toTxtar({ data, steps }) {
  const lines = steps.map(
    ({ command, status }) =>
      `${status ? '! ' : ''}exec tool ${command} items.json\ncmp ${status ? 'stderr' : 'stdout'} ${command}.want\n`,
  )
  return `${lines.join('')}-- items.json --\n${data}${steps.map(({ command, output }) => `-- ${command}.want --\n${output}\n`).join('')}`
}
