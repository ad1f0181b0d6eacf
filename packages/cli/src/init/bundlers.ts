import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '@testscript/runtime/files'
import { type Manifest, readJson } from './packages.ts'

const BUNDLER = /\b(bun build|vite build|esbuild|rolldown|rollup|tsup|tsdown|unbuild|obuild|pkgroll|ncc|webpack)(\s|$)/
const IMPORTED_PACKAGE = /^import\s(?!type\s)[^'"]*['"]((?:@[\w.-]+\/)?[\w.-]+)/gm
const BUNDLER_CONFIG = /^(rolldown|rollup|esbuild|build)(\.config)?\.[cm]?[jt]s$/
const OUTPUT = /(?:\s-o|\b(?:outfile|file))\b[\s=:'"]+([\w./@-]+)/g
/** In a config, a source follows its key. On a command line it stands alone. */
const CONFIG_INPUT = /\b(?:input|entry|entry[Pp]oints)\s*:[\s[]*['"]([\w./@-]+)/g
const COMMAND_INPUT = /\s['"]?([\w./@-]+\.[cm]?[jt]sx?)(?=['"]?(?:\s|$))/g

/** The source that the package's scripts or its bundler's config name for `file`, if they name exactly one. */
export function bundledFrom(folder: string, file: string): string | undefined {
  const { scripts = {} } = readJson<Manifest>(path.join(folder, 'package.json')) ?? {}
  const commands = Object.values(scripts)
    .flatMap((script) => script.split(/&&|;/))
    .filter((command) => BUNDLER.test(command))
  const configs = fs
    .readdirSync(folder)
    .filter((name) => BUNDLER_CONFIG.test(name))
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))
  const pathsIn = (text: string, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map(([, each = '']) => path.resolve(folder, each))
  const inputsOf = (text: string, pattern: RegExp): string[] =>
    pathsIn(text, OUTPUT).includes(file) ? pathsIn(text, pattern) : []
  const inputs = [
    ...commands.flatMap((command) => inputsOf(command, COMMAND_INPUT)),
    ...configs.flatMap((config) => inputsOf(config, CONFIG_INPUT)),
  ].filter((each) => each !== file && !BUNDLER_CONFIG.test(path.basename(each)) && statOf(each)?.isFile())
  return new Set(inputs).size === 1 ? inputs[0] : undefined
}

/** Whether the build holds the packages that `source` imports. It must, if users do not get them installed. */
export function bundlesDependencies(folder: string, source: string): boolean {
  const {
    scripts = {},
    dependencies = {},
    devDependencies = {},
  } = readJson<Manifest>(path.join(folder, 'package.json')) ?? {}
  const imported = [...fs.readFileSync(source, 'utf8').matchAll(IMPORTED_PACKAGE)].map(([, name = '']) => name)
  return (
    Object.values(scripts).some((script) => BUNDLER.test(script)) &&
    imported.some((name) => name in devDependencies && !(name in dependencies))
  )
}
