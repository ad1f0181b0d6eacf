import fs from 'node:fs'
import path from 'node:path'

const SYNONYMS = new Map([
  ['HOME', ['USERPROFILE']],
  ['TMPDIR', ['TMP', 'TEMP']],
])

/** These describe the machine. Without the first, programs cannot even open a socket. */
const PASSED_ON = ['SystemRoot', 'SystemDrive', 'windir', 'ComSpec', 'PATHEXT', 'ProgramFiles', 'ProgramData']

export function synonymsOf(name: string): string[] {
  return SYNONYMS.get(name.toUpperCase()) ?? []
}

export function systemVariables(home: string): Record<string, string> {
  const [APPDATA = '', LOCALAPPDATA = ''] = ['Roaming', 'Local'].map((name) => path.join(home, 'AppData', name))
  for (const folder of [APPDATA, LOCALAPPDATA]) fs.mkdirSync(folder, { recursive: true })
  const HOMEDRIVE = path.parse(home).root.replace(/\\$/, '')
  return {
    ...Object.fromEntries(PASSED_ON.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))),
    APPDATA,
    LOCALAPPDATA,
    // Node would fill these in from its own variables, and they would lead to the user's real home.
    HOMEDRIVE,
    HOMEPATH: home.slice(HOMEDRIVE.length),
  }
}
