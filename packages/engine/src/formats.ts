import path from 'node:path'
import { craftos } from '@testscript/craftos/definition'
import type { Format } from '@testscript/runtime'
import type { FormatDefinition } from '@testscript/runtime/definition'
import { sh } from '@testscript/sh/definition'
import { txtar } from '@testscript/txtar/definition'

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

/** The format that a file's extension speaks for, if any. */
export function formatByExtension(file: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === path.extname(file).toLowerCase())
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
