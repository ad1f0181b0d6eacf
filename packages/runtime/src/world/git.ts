import fs from 'node:fs'
import path from 'node:path'
import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import type { Scope } from '../scope.ts'

const DEFAULTS = {
  'user.name': 'Test',
  'user.email': 'test@example.com',
  'init.defaultBranch': 'main',
  // Git would otherwise leave a process behind, tidying a repository that is about to be removed.
  'gc.auto': '0',
  'maintenance.auto': 'false',
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
}

/** Settings such as `user.name`, as the text of a configuration file. */
export function gitConfigText(settings: Record<string, string>): string {
  const entries = Object.entries(settings).map(([key, value]) => {
    const [, section, subsection, name] = /^([a-z\d-]+)\.(?:(.+)\.)?([a-z][a-z\d-]*)$/i.exec(key) ?? []
    if (!section) throw new ScriptError('broken', `${quote(key)} is not the name of a Git setting, such as user.name`)
    return `[${section}${subsection ? ` ${quoted(subsection)}` : ''}]\n\t${name} = ${quoted(value)}\n`
  })
  return entries.join('')
}

/**
 * Writes the script's own global configuration, and returns the variables that make Git read nothing else. The file is
 * always in the home directory that was made for the script, since `HOME` may have been pointed at a real one.
 */
export function configureGit(scope: Scope, settings: Record<string, string>, isFirst: boolean): Record<string, string> {
  const home = scope.mkdir('home')
  const file = path.join(home, '.gitconfig')
  const added = gitConfigText(settings)
  // What a section or an earlier line has put there comes after the defaults, and so overrides them.
  const existing = fs.readFileSync(file, { encoding: 'utf8', flag: 'a+' })
  fs.writeFileSync(file, `${isFirst ? gitConfigText(DEFAULTS) : ''}${existing}\n${added}`)
  return {
    GIT_CONFIG_GLOBAL: file,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: scope.directory,
    GIT_TERMINAL_PROMPT: '0',
  }
}
