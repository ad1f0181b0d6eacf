import fs from 'node:fs'
import path from 'node:path'
import { shippedFile } from '../../shipped.ts'
import type { Platform } from '../interface.ts'
import { launcherWriter } from '../posix/launchers.ts'

/**
 * XProtect scans each executable file when it first runs, which is slow. So every launcher is a
 * link to one shipped script, and what it should start is in a plain file beside it.
 */
export const writeLauncher: Platform['writeLauncher'] = launcherWriter((launcher, line) => {
  const script = shippedFile('packages/runtime/launchers/launcher.sh')
  // A test must not be able to write through a link to the shipped file.
  const { mode, uid } = fs.statSync(script)
  if ((mode & 0o777) !== 0o555 && uid === process.getuid?.()) fs.chmod(script, 0o555, () => {})
  fs.writeFileSync(path.join(path.dirname(launcher), `.${path.basename(launcher)}.launch`), line)
  try {
    // A hard link still works for a caller that resolves the path first, but cannot lead to another volume.
    fs.linkSync(script, launcher)
  } catch {
    fs.symlinkSync(script, launcher)
  }
})
