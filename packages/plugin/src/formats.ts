import path from 'node:path'
import type { Format } from '@testscript/runtime'
import type { FormatName, FormatOptions, Settings } from './options/settings.ts'

interface FormatEntry<Options> {
  extension: string
  defaultInclude: string[]
  /** A format is loaded only when one of its files is. */
  create: (options: Options) => Promise<Format>
}

/** The one list of formats. */
export const FORMATS: { [Name in FormatName]: FormatEntry<FormatOptions[Name]> } = {
  txtar: {
    extension: '.txtar',
    defaultInclude: ['**/*.txtar'],
    create: async (options) => (await import('@testscript/txtar')).txtar(options),
  },
  sh: {
    extension: '.sh',
    defaultInclude: ['**/*.sh'],
    create: async (options) => (await import('@testscript/sh')).sh(options),
  },
  craftos: {
    extension: '.lua',
    defaultInclude: ['tests/*.lua', 'spec/**/*_spec.lua'],
    create: async (options) => (await import('@testscript/craftos')).craftos(options),
  },
}

export const FORMAT_NAMES: FormatName[] = Object.keys(FORMATS) as FormatName[]

/** The format that a file's extension speaks for, if any. */
export function formatByExtension(file: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === path.extname(file).toLowerCase())
}

/** The format that a worker takes a script to be in, unless it is told otherwise. */
export function presumedFormat(file: string): FormatName {
  return formatByExtension(file) ?? 'txtar'
}

/** Gives each format, with the project's options. */
export function formatLoader({ formats }: Settings): (name: FormatName) => Promise<Format> {
  const loaded = new Map<FormatName, Promise<Format>>()
  return <Name extends FormatName>(name: Name) => {
    const options = formats[name]
    if (!options) throw new Error(`the ${name} format is turned off`)
    const format = loaded.get(name) ?? FORMATS[name].create(options)
    loaded.set(name, format)
    return format
  }
}
