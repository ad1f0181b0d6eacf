import { readRegularFile } from '@testscript/runtime/files'
import { globSync } from 'tinyglobby'
import { FORMAT_NAMES, formatByContent, formatByExtension, formatLoader, FORMATS } from './formats.ts'
import { resolveSettings, type Settings } from './options/settings.ts'
import type { Options } from './options/types.ts'

// What the formats can say of files that no catalog lists.

/** The options that turn on the formats of these files, for those that are off by default. */
export function optionsToRun(files: string[]): Options {
  const names = files.flatMap((file) => formatByExtension(file) ?? []).filter((name) => !FORMATS[name].isOnByDefault)
  return Object.fromEntries(names.map((name) => [name, true]))
}

/** Why a file that the user named was not run. */
export function whyNotRun(file: string): string {
  const { missingHeader } = FORMATS[formatByExtension(file) ?? formatByContent(file)]
  return missingHeader ? `not a test, since ${missingHeader}` : 'its format is turned off'
}

/** For a run that found no script: how to turn on each format that is off, if the project has files of it. */
export function hintsForFormatsOff({ formats, root }: Settings): string[] {
  return FORMAT_NAMES.flatMap((name) => {
    const { hintWhenOff, include } = FORMATS[name]
    return hintWhenOff && !formats[name] && globSync(include, { cwd: root }).length > 0 ? hintWhenOff : []
  })
}

/** Gives a function that tells whether a file has the header of a test, whatever the globs of any project say. */
export async function loadHeaderCheck(root: string): Promise<(file: string) => boolean> {
  const load = formatLoader(resolveSettings({}, root))
  const names = FORMAT_NAMES.filter((name) => FORMATS[name].isOnByDefault && FORMATS[name].missingHeader)
  const formats = await Promise.all(names.map(load))
  return (file) =>
    formats.some((format, index) => names[index] === formatByExtension(file) && format.isTest?.(readRegularFile(file)))
}
