import path from 'node:path'
import { type Options, optionsToRun } from '@testscript/plugin'
import { statOf } from '@testscript/runtime/files'
import { findProgram } from '@testscript/runtime/process'
import { type Arguments, BadUsage } from './flags.ts'
import { formatOptions } from './format-flags.ts'
import { judgeOptions } from './judge.ts'

/** Paths on the command line are relative to the current directory, where options are relative to `root`. */
export function pluginOptions(flags: Arguments['flags'], files: string[], root: string): Options {
  const options: Options = optionsToRun(files)
  const isFolder = (value: string): boolean => statOf(value)?.isDirectory() === true
  const folders = (flags.get('bin') ?? []).filter(isFolder).map((folder) => path.resolve(folder))
  const bins = flags
    .get('bin')
    ?.filter((value) => !isFolder(value))
    .map(readBin)
  const [repeated] = bins?.find(([name], index) => bins.findIndex(([other]) => other === name) < index) ?? []
  if (repeated) throw new BadUsage(`--bin names ${repeated} twice`)
  if (bins) options.bin = [...folders, Object.fromEntries(bins)]
  Object.assign(options, formatOptions(flags, root), judgeOptions(flags))
  if (flags.has('keep-work')) options.keepWork = true
  return options
}

function readBin(pair: string): [string, string] {
  const [, name, file] = /^([^=/]+)=(.+)$/s.exec(pair) ?? []
  if (!name || !file) throw new BadUsage(`--bin takes NAME=PATH or a folder, not "${pair}"`)
  return [name, (statOf(file) ? undefined : findProgram(file, process.env.PATH, process.cwd())) ?? path.resolve(file)]
}
