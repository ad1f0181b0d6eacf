import fs from 'node:fs'
import path from 'node:path'
import { findConfig } from '@testscript/plugin'
import { relativePath, replaceFile, statOf } from '@testscript/runtime/files'
import { Scope } from '@testscript/runtime/process'
import { DIALECTS, quoteWord } from '@testscript/txtar'
import { BadUsage } from '../flags.ts'
import { type Bin, linesToAdd, newConfig, withPlugin } from '../init/config.ts'
import { declaredPrograms, hasOtherRunner, type Manifest, readJson } from '../init/packages.ts'
import { saveScript, scriptFiles } from '../init/script-file.ts'
import { type Entry, entryOf } from '../init/sources.ts'
import { failureIn, tryScript } from '../try-script.ts'

/** First scripts to try, the most telling first. Each checks something that a crash would not give. */
const FIRST_SCRIPTS: ((program: string) => string)[] = [
  (program) => `exec ${program} --help\nstdout '(?i)usage|options|commands|--help'\n`,
  (program) => `exec ${program} --help\nstderr '(?i)usage|options|commands|--help'\n`,
  (program) => `exec ${program} --version\nstdout '\\d+\\.\\d+'\n`,
  (program) => `exec ${program}\nstdout .\n`,
  (program) => `! exec ${program}\nstderr '(?i)^\\s*usage\\b'\n`,
  (program) => `term ${program}\nsee '\\w'\n! see 'Error|Node.js v'\n`,
]

const DOES_NOT_LOAD = /did not build|cannot start|Cannot find (module|package)|SyntaxError|Startup Error/

const slashed = (file: string): string => relativePath(process.cwd(), file)

/** Gives whether the config now has the plugin. */
function addPlugin(root: string, bin: Bin[]): boolean {
  const existing = findConfig(root)
  if (!existing) {
    const manifest = readJson<Manifest>(path.join(root, 'package.json')) ?? {}
    const isModule = manifest.type === 'module'
    const name = `vitest.config.${isModule ? '' : 'm'}${statOf(path.join(root, 'tsconfig.json')) ? 'ts' : 'js'}`
    replaceFile(path.join(root, name), newConfig(bin, hasOtherRunner(manifest)))
    console.log(`Wrote ${name}.`)
    return true
  }
  if (fs.readFileSync(existing, 'utf8').includes('vitest-testscript')) {
    console.log(`${slashed(existing)} has the plugin already, and is left as it is.`)
    return true
  }
  const edited = withPlugin(existing, bin)
  if (edited) replaceFile(existing, edited)
  console.log(
    edited
      ? `Added the plugin to ${slashed(existing)}.`
      : `${slashed(existing)} cannot be edited safely. Add these lines to it yourself:\n\n${linesToAdd(bin)}\n`,
  )
  return edited !== undefined
}

/** The first script that passes or, if none does, the first of all with its report. */
async function findScript(program: string, flags: string[]): Promise<{ script: string; report?: string }> {
  const scope = new Scope({ timeout: 0 })
  try {
    let first: { script: string; report: string } | undefined
    for (const write of FIRST_SCRIPTS) {
      const script = write(quoteWord(program, DIALECTS.go))
      const report = await tryScript(scope, script, [...flags, '--timeout=10'])
      if (report === undefined) return { script }
      first ??= { script, report }
      // A program that does not load is not run again.
      if (DOES_NOT_LOAD.test(report)) break
    }
    return first ?? { script: '' }
  } finally {
    await scope.close()
  }
}

/** Sets a project up: finds its programs, adds the plugin to its config, and writes a first script. */
export async function init(argv: string[]): Promise<number> {
  if (argv.length > 1 || argv[0]?.startsWith('-')) throw new BadUsage('usage: vitest-testscript init [FILE]')
  const root = process.cwd()
  const [given] = argv
  if (given !== undefined && !statOf(given)?.isFile()) throw new BadUsage(`${given} is not a file`)
  const declared = await declaredPrograms(root)
  const programs: (Entry & { name: string })[] = given
    ? [{ name: declared[0]?.name ?? path.parse(given).name, file: path.resolve(given), needsBuild: false }]
    : declared.map((each) => ({ name: each.name, ...entryOf(each) }))
  const [main] = programs
  if (!main)
    throw new Error('package.json has no "bin" here; name your program, as in: vitest-testscript init src/cli.ts')
  const bin = programs.map(({ name, file, bundle }): Bin => [name, `./${slashed(file)}`, bundle])
  for (const { name, file, needsBuild } of programs) {
    const note = needsBuild ? ' It runs your build, so build before you test, or put its source in "bin" instead.' : ''
    console.log(`Found ${name} in ${slashed(file)}.${note}`)
  }

  const hasPlugin = addPlugin(root, bin)
  const files = scriptFiles(main.name)
  const existing = files.find((file) => fs.lstatSync(file, { throwIfNoEntry: false }))
  if (existing) {
    console.log(`${existing} exists, and is left as it is.`)
    return 0
  }
  console.log(`Trying ${main.name} in a scratch directory.`)
  const { script, report } = await findScript(
    main.name,
    hasPlugin ? [] : bin.map(([name, file]) => `--bin=${name}=${file}`),
  )
  const { file, isFound } = await saveScript(files, script)
  if (report !== undefined) {
    const advice =
      main.needsBuild && DOES_NOT_LOAD.test(report)
        ? 'Run your build'
        : DOES_NOT_LOAD.test(report)
          ? 'Fix the error above'
          : 'A script starts in an empty directory, so add to it any files that the program needs'
    console.error(
      `\n${failureIn(report, file)}\nWrote ${file}, but it does not pass yet.\n${advice}, and then run: npx vitest`,
    )
    return 1
  }
  if (!isFound) console.log(`Your config or .gitignore leaves ${file} out. Move it to where your other tests are.`)
  console.log(`Wrote ${file}, which passes:\n\n${script.replace(/^(?=.)/gm, '  ')}
Run it with:          npx vitest
To test its prompts:  npx vitest-testscript record ${main.name}`)
  return 0
}
