import path from 'node:path'
import { craftos, type CraftosOptions } from '@testscript/craftos/definition'
import type { FormatDefinition } from '@testscript/runtime/definition'
import type { Format } from '@testscript/runtime/format'
import { programKind } from '@testscript/runtime/process'
import { sh, type ShOptions } from '@testscript/sh/definition'
import { txtar, type TxtarOptions } from '@testscript/txtar/definition'

// The only module of the engine and the plugin that names a format.

export type { CraftosOptions, ShOptions, TxtarOptions }

/** The options that turn each format on or off, or configure it. */
export interface FormatSwitches {
  /** `.txtar` scripts are on unless this is `false`. */
  txtar?: boolean | TxtarOptions
  /** Annotated `.sh` tests are on unless this is `false`. */
  sh?: boolean | ShOptions
  /** ComputerCraft Lua tests are off unless this is given. */
  craftos?: boolean | CraftosOptions
}

interface Definitions {
  txtar: typeof txtar
  sh: typeof sh
  craftos: typeof craftos
}

export type FormatName = keyof Definitions
/** Each format's options as the user writes them, and once they are resolved. */
export type GivenOptions = { [Name in FormatName]: Parameters<Definitions[Name]['resolve']>[0] }
export type FormatOptions = { [Name in FormatName]: ReturnType<Definitions[Name]['resolve']> }

/** The one list of formats. */
export const FORMATS: { [Name in FormatName]: FormatDefinition<GivenOptions[Name], FormatOptions[Name]> } = {
  txtar,
  sh,
  craftos,
}

export const FORMAT_NAMES: FormatName[] = Object.keys(FORMATS) as FormatName[]

/** The format of the text that a test file runs through the `script` fixture. */
export const DEFAULT_FORMAT: FormatName = 'txtar'

/** The format that has this file's extension, if any. */
export function formatByExtension(file: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === path.extname(file).toLowerCase())
}

/** The format of a file that the user named, and that no format has by its extension or its globs. */
export function formatByContent(file: string): FormatName {
  // A shell script would mostly make sense as `.txtar` too, and must not be run just because it was named.
  return programKind(file) === 'script' ? 'sh' : DEFAULT_FORMAT
}

/** Gives each format, with the project's options. */
export function formatLoader({ formats }: { formats: Partial<FormatOptions> }): (name: FormatName) => Promise<Format> {
  const loaded = new Map<FormatName, Promise<Format>>()
  return <Name extends FormatName>(name: Name) => {
    const options: FormatOptions[Name] | undefined = formats[name]
    if (!options) throw new Error(`the ${name} format is turned off`)
    const format = loaded.get(name) ?? FORMATS[name].create(options)
    loaded.set(name, format)
    return format
  }
}
