import path from 'node:path'
import { execaSync } from 'execa'

const NOBODY = 65534

/** Where the tests run as root, hands the project over to an ordinary user, and gives the options to run it as them. */
export function asOrdinaryUser(project) {
  if (process.getuid() !== 0) return {}
  const base = path.dirname(project.root)
  execaSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, base])
  return { uid: NOBODY, gid: NOBODY, env: { HOME: base } }
}
