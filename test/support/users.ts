import path from 'node:path'
import { execaSync } from 'execa'
import { modules } from './install.ts'

const NOBODY = 65534

/** Where the tests run as root, hands the project over to an ordinary user, and gives the options to run it as them. */
export function asOrdinaryUser(project, ...alsoReads) {
  if (process.getuid() !== 0) return {}
  const canRead = (file) =>
    execaSync('test', ['-r', file], { uid: NOBODY, gid: NOBODY, cwd: '/', reject: false }).exitCode === 0
  const hidden = [process.execPath, modules, ...alsoReads].find((file) => !canRead(file))
  if (hidden) {
    console.warn(`This test runs as root, since nobody else can read ${hidden}.`)
    return {}
  }
  const base = path.dirname(project.root)
  execaSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, base])
  return { uid: NOBODY, gid: NOBODY, env: { HOME: base } }
}
